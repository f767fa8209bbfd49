package main

import (
	"net/http"
	"os"
	"os/exec"

	"github.com/gin-gonic/gin"

	"sahayak/scripts/internal/product"
)

// bareServer only decodes a request and encodes a reply.
func bareServer() *gin.Engine {
	gin.SetMode(gin.ReleaseMode)
	engine := gin.New()
	engine.POST("/api/run", func(c *gin.Context) {
		var request struct {
			Message string `json:"message"`
			AgentID string `json:"agentId"`
		}
		if c.BindJSON(&request) == nil {
			c.JSON(http.StatusOK, struct {
				Success  bool   `json:"success"`
				AgentID  string `json:"agentId"`
				Response string `json:"finalResponse"`
			}{true, request.AgentID, request.Message})
		}
	})
	return engine
}

// launchBare runs the bare handler in a process of its own, as Sahayak is.
func launchBare() (*product.Process, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	address, err := product.FreeAddress()
	if err != nil {
		return nil, err
	}
	return product.Launch(exec.Command(self, "-serve-bare", address), address)
}
