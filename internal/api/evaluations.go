package api

import (
	"bytes"
	"cmp"
	"context"
	"reflect"
	"slices"

	"github.com/danielgtaylor/huma/v2"

	"sahayak/internal/agent"
	"sahayak/internal/auth"
	"sahayak/internal/evaluation"
	"sahayak/internal/evaluation/rubric"
	"sahayak/internal/fault"
	"sahayak/internal/llm"
	"sahayak/internal/run"
)

const (
	// maxScoredCases bounds the reply, which has a score for each case and evaluator.
	maxScoredCases = 20_000
	maxSavedTurns  = 200
)

// suiteBody is read by the suite's own reader, which names lines and keeps to its limits.
type suiteBody struct {
	RawBody []byte `contentType:"application/json"`
}

type judging struct {
	RunID   string   `json:"runId" required:"true" maxLength:"100"`
	Rubrics []string `json:"rubrics,omitempty" maxItems:"20" doc:"Their codes; by default, all."`
	Model   string   `json:"model,omitempty" maxLength:"200" doc:"By default the agent's chat model, or else auto."`
}

func (s *Server) evaluationRoutes() {
	handle(s, route{"POST /api/evaluations/score", "scoreSuite", auth.Run, "Score a suite's outputs, with no model"}, scoreSuite,
		func(op *huma.Operation) { op.SkipValidateBody = true }, changesNothing, asTool)
	s.spec.OpenAPI().Paths["/api/evaluations/score"].Post.RequestBody.Content = s.schemaOf(reflect.TypeFor[evaluation.Suite]())
	handle(s, route{"GET /api/evaluations/rubrics", "listRubrics", auth.Read, "List the rubrics by which a model can judge a reply"},
		func(context.Context, *struct{}) (page[rubric.Rubric], error) {
			return page[rubric.Rubric]{Items: rubric.All}, nil
		}, asTool)
	handle(s, route{"POST /api/evaluations/judge", "judgeRun", auth.Manage, "Have a model judge a logged reply by rubrics"}, s.judgeRun, asTool)
	handle(s, route{"GET /api/conversations/{id}/case", "getCase", auth.Read, "Get a conversation as an evaluation suite of one case"}, s.getCase, asTool)
}

func scoreSuite(ctx context.Context, in *suiteBody) (*evaluation.Report, error) {
	suite, err := evaluation.Read("body.json", bytes.NewReader(in.RawBody), maxScoredCases)
	if err != nil {
		return nil, err
	}
	return suite.Score(ctx)
}

func (s *Server) judgeRun(ctx context.Context, in *struct{ Body judging }) (out rubric.Judgement, err error) {
	rubrics, err := rubric.Named(in.Body.Rubrics)
	if err != nil {
		return out, err
	}
	caller := callerOf(ctx)
	r, err := s.findRun(ctx, in.Body.RunID, func(r run.Run) bool { return caller.Reaches(r.AgentID) })
	if err != nil {
		return out, err
	}
	if r.Kind != run.Chat || r.Response == "" {
		return out, fault.Invalid("runId", "must be a chat message that the bot replied to")
	}
	current, err := s.agent(ctx, r.AgentID)
	if err != nil {
		return out, err
	}
	then, err := s.Store.Agent(ctx, r.AgentID, r.AgentVersion)
	if err != nil {
		return out, err
	}
	earlier, _, err := s.Store.Runs(ctx, run.Filter{Kind: run.Chat, Conversations: []string{r.ConversationID}, Before: r.ID, Limit: rubric.EarlierTurns})
	if err != nil {
		return out, err
	}
	own := cmp.Or(current.Settings.LanguageModel, &agent.LanguageModel{})
	judge := rubric.Judge{Router: s.Models, Model: cmp.Or(in.Body.Model, own.Chat, llm.Auto), Caller: caller.Principal, Residency: own.Residency}
	changeOf(ctx).AgentID = r.AgentID
	return judge.Rate(ctx, rubric.ExchangeOf(r, earlier, then), rubrics), nil
}

func (s *Server) getCase(ctx context.Context, in *struct {
	ID string `path:"id"`
}) (out evaluation.Saved, err error) {
	runs, older, err := s.Store.Runs(ctx, run.Filter{Kind: run.Chat, Conversations: []string{in.ID}, Limit: maxSavedTurns})
	switch {
	case err != nil:
		return out, err
	case len(runs) == 0 || !callerOf(ctx).Reaches(runs[0].AgentID):
		return out, fault.NotFound("conversation", in.ID)
	case older != 0:
		return out, fault.Invalid("id", "the conversation has more than %d messages, which is too long for a case", maxSavedTurns)
	}
	slices.Reverse(runs)
	return evaluation.Save(runs)
}
