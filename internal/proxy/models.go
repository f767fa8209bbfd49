package proxy

import (
	"net/http"

	"github.com/gin-gonic/gin"

	"sahayak/internal/auth"
	"sahayak/internal/llm/wire"
)

// listOf is a list in OpenAI's shape.
type listOf[T any] struct {
	Object string `json:"object"`
	Data   []T    `json:"data"`
}

type model struct {
	ID      string `json:"id"`
	Object  string `json:"object"`
	Created int64  `json:"created"`
	OwnedBy string `json:"owned_by"`
}

func (p *Proxy) reachable(c *gin.Context, caller *auth.Principal) ([]model, error) {
	wishes, err := steering(c.Request.Header)
	models := []model{}
	for _, offer := range p.Models.Offers(caller.ModelLimits, wishes) {
		models = append(models, model{ID: offer.Model, Object: "model", OwnedBy: offer.Provider})
	}
	return models, err
}

func (p *Proxy) listModels(c *gin.Context, caller *auth.Principal) error {
	models, err := p.reachable(c, caller)
	if err == nil {
		c.JSON(http.StatusOK, listOf[model]{"list", models})
	}
	return err
}

func (p *Proxy) getModel(c *gin.Context, caller *auth.Principal, id string) error {
	models, err := p.reachable(c, caller)
	if err != nil {
		return err
	}
	for _, m := range models {
		if m.ID == id {
			c.JSON(http.StatusOK, m)
			return nil
		}
	}
	return wire.Fail(http.StatusNotFound, "model_not_found", "model: no provider serves %.200q to this key", id)
}
