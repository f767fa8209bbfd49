package main

import (
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"sahayak/scripts/internal/product"
)

type gateway struct {
	name string
	*product.Process
	headers []string
}

// lineup is the running gateways: the provider itself first, and Sahayak last.
type lineup struct {
	gateways []gateway
	sahayak  *product.Sahayak
}

func (l *lineup) start() error {
	self, err := os.Executable()
	if err := errors.Join(err, requireOnlyLoopback()); err != nil {
		return err
	}
	if err := l.launch("direct", func(address string) *exec.Cmd { return exec.Command(self, "-serve", address) }); err != nil {
		return err
	}
	provider := l.gateways[0].Address
	return errors.Join(
		l.launch("bare reverse proxy", func(address string) *exec.Cmd { return exec.Command(self, "-serve", address, "-upstream", provider) }),
		l.launch("Portkey", portkey, "Authorization: Bearer none", "x-portkey-provider: openai", "x-portkey-custom-host: http://"+provider+"/v1"),
		l.launch("Bifrost core", func(address string) *exec.Cmd {
			return exec.Command(filepath.Join(*peers, "bifrost"), address, provider)
		}),
		l.startSahayak(provider))
}

func (l *lineup) launch(name string, command func(address string) *exec.Cmd, headers ...string) error {
	address, err := product.FreeAddress()
	if err != nil {
		return err
	}
	process, err := product.Launch(command(address), address)
	if err == nil {
		l.gateways = append(l.gateways, gateway{name, process, headers})
	}
	return err
}

func portkey(address string) *exec.Cmd {
	_, port, _ := net.SplitHostPort(address) // it came from a listener
	cmd := exec.Command("node", home+"/portkey/node_modules/@portkey-ai/gateway/build/start-server.js", "--port="+port, "--headless")
	cmd.Env = append(os.Environ(), "NODE_ENV=production")
	return cmd
}

// startSahayak uses an ordinary key with a rate, a residency and a budget, so
// that each is checked on every call.
func (l *lineup) startSahayak(provider string) (err error) {
	if l.sahayak, err = product.Start("SAHAYAK_ALLOW_HOSTS=" + provider); err != nil {
		return err
	}
	post := func(path, body string, out any) error {
		return l.sahayak.Call(http.MethodPost, path, "application/json", strings.NewReader(body), out)
	}
	var made struct{ Key string }
	err = errors.Join(
		post("/api/providers", fmt.Sprintf(`{"name":"stand-in","baseUrl":"http://%s/v1","apiKey":"none","region":"in",
			"models":[{"id":%q,"inputPrice":0.15,"outputPrice":0.6}]}`, provider, model), nil),
		post("/api/keys", `{"name":"benchmark","scopes":["models"],"ratePerMinute":100000000,
			"modelLimits":{"residency":["in"],"monthlyBudget":1000}}`, &made))
	l.gateways = append(l.gateways, gateway{"Sahayak", l.sahayak.Process, []string{"Authorization: Bearer " + made.Key}})
	return err
}

func (l *lineup) checkLog(sent int) error {
	var usage struct{ Total struct{ Calls int } }
	if err := l.sahayak.Call(http.MethodGet, "/api/usage", "", nil, &usage); err != nil {
		return err
	}
	stored, err := l.sahayak.Count("runs")
	fmt.Printf("\nSahayak answered %d calls, logged %d and costed %d\n", sent, stored, usage.Total.Calls)
	if err == nil && (stored != sent || usage.Total.Calls != sent) {
		err = errors.New("calls were lost")
	}
	return err
}

func (l *lineup) stop() (err error) {
	for _, g := range l.gateways {
		err = errors.Join(err, g.Stop())
	}
	if l.sahayak != nil {
		err = errors.Join(err, l.sahayak.Close())
	}
	return err
}
