package play

import (
	"bytes"
	"context"
	"fmt"
	"net/http"
	"path/filepath"
	"strings"
	"time"

	"sahayak/internal/agent"
	"sahayak/internal/agentfile"
	"sahayak/internal/client"
	"sahayak/internal/demo"
	"sahayak/internal/evaluation"
	"sahayak/internal/gate"
	"sahayak/internal/ident"
	"sahayak/internal/pipeline"
	"sahayak/internal/table"
	"sahayak/internal/tool"
)

// Play plays each case that has messages as a real conversation, with an agent
// that it makes from the suite's setup and deletes again. read gives the setup's files.
func (in *Installation) Play(ctx context.Context, suite *evaluation.Suite, read func(name string) ([]byte, error)) error {
	s := &stage{Installation: in, suite: suite, read: read}
	if start := suite.Setup.Time; !start.IsZero() {
		in.ahead.Store(int64(time.Until(start)))
	}
	if err := s.renew(ctx); err != nil {
		return err
	}
	marked := false
	err := eachCase(suite, func(c *evaluation.Case) error {
		if marked {
			if err := s.renew(ctx); err != nil {
				return err
			}
		}
		ownSettings := c.Settings != evaluation.Settings{}
		if ownSettings {
			if _, err := client.Send[client.Nothing](ctx, in.Client, http.MethodPatch, "/api/agents/"+s.agentID, c.Settings); err != nil {
				return fmt.Errorf("settings: %w", err)
			}
		}
		chat := &Conversation{Client: in.Client, Request: pipeline.Request{AgentID: s.agentID}}
		if err := chat.play(ctx, c); err != nil {
			return err
		}
		marked = ownSettings || chat.leftMark
		// The next case may make the same requests.
		return chat.resolve(ctx)
	})
	if err != nil {
		return err
	}
	return in.product.Agents.Delete(ctx, s.agentID)
}

func leavesMark(call gate.Invocation) bool {
	return call.Result.Error == tool.NotFound || call.Result.Error == tool.Held || !tool.IsBuiltIn(call.ToolID)
}

// stage is the agent with which a suite's conversations take place.
type stage struct {
	*Installation
	suite   *evaluation.Suite
	read    func(name string) ([]byte, error)
	agentID string
}

// renew replaces the agent with one on which no conversation has left a mark.
func (s *stage) renew(ctx context.Context) error {
	setup, old := s.suite.Setup, s.agentID
	s.agentID = "suite-" + ident.New().String()
	if err := s.create(ctx); err != nil {
		return fmt.Errorf("%s: %w", setup.Agent, err)
	}
	for _, sheet := range []struct{ key, collection, name string }{{"faqs", "knowledge", setup.FAQs}, {"orders", "orders", setup.Orders}} {
		if sheet.name == "" {
			continue
		}
		if err := s.load(ctx, sheet.collection, sheet.name); err != nil {
			return s.suite.Fault(evaluation.Place{"setup", sheet.key}, "%v", err)
		}
	}
	if old == "" {
		return nil
	}
	// Last, so that the new agent could take over its trained model.
	return s.product.Agents.Delete(ctx, old)
}

func (s *stage) create(ctx context.Context) error {
	by := agent.Revision{Author: "Evaluation", Summary: "Set up for a suite"}
	if s.suite.Setup.Agent == "" {
		settings := agent.DefaultSettings()
		settings.Name = "Store"
		definition, err := agent.New(s.agentID, agent.StoreTemplate, settings)
		if err == nil {
			_, err = s.product.Agents.Create(ctx, definition, by)
		}
		return err
	}
	content, err := s.read(s.suite.Setup.Agent)
	if err != nil {
		return err
	}
	file, err := agentfile.Decode(content)
	if err != nil {
		return err
	}
	isDemo := file.ID == demo.AgentID
	file.ID = s.agentID
	// No call leaves the installation, so no credential has to be real.
	if _, err := file.Apply(ctx, s.product.Agents, agentfile.Options{By: by, Secret: func(string) string { return "unused" }}); err != nil || !isDemo {
		return err
	}
	return demo.AddSamples(ctx, s.agentID, s.product.Store)
}

func (s *stage) load(ctx context.Context, collection, name string) error {
	contentType := table.Format(strings.TrimPrefix(strings.ToLower(filepath.Ext(name)), ".")).ContentType()
	content, err := s.read(name)
	if err != nil {
		return err
	}
	return Import(ctx, s.Client, s.agentID, collection, contentType, content)
}

// Import uploads a file to "intents", "knowledge" or "orders", and returns once
// the agent serves it.
func Import(ctx context.Context, c *client.Client, agentID, collection, contentType string, content []byte) error {
	_, err := client.Upload[client.Nothing](ctx, c, client.Query("/api/"+collection+"/import", "agentId", agentID), contentType, bytes.NewReader(content))
	return err
}
