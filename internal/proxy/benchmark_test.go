package proxy_test

import (
	"fmt"
	"strings"
	"testing"

	"sahayak/internal/app/apptest"
	"sahayak/internal/llm/standin"
)

// BenchmarkChat is for profiles. Its times include the client and the provider.
func BenchmarkChat(b *testing.B) {
	provider := standin.Start(b, standin.Says(strings.Repeat("word ", 20)))
	admin := apptest.Start(b).Admin(b)
	admin.Do("POST", "/api/providers", fmt.Sprintf(`{"name":"p","baseUrl":%q,"models":[{"id":"m"}]}`, provider.URL)).OK()
	for _, stream := range []bool{false, true} {
		body := fmt.Sprintf(`{"model":"m","stream":%t,"messages":[{"role":"user","content":"Hello"}]}`, stream)
		b.Run(fmt.Sprint("stream=", stream), func(b *testing.B) {
			b.SetParallelism(8)
			b.RunParallel(func(pb *testing.PB) {
				for pb.Next() {
					if reply := admin.Do("POST", "/v1/chat/completions", body); reply.Status != 200 {
						b.Error(reply.Body)
					}
				}
			})
		})
	}
}
