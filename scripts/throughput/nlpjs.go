package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net"
	"os/exec"

	"sahayak/internal/nlu/corpus"
	"sahayak/scripts/internal/product"
)

const nlpjsHome = "scripts/throughput/nlpjs"

// launchNLPJS installs NLP.js and trains it on the store template's examples.
func launchNLPJS() (*product.Process, error) {
	install := exec.Command("npm", "ci", "--prefix", nlpjsHome, "--ignore-scripts", "--no-audit", "--no-fund")
	if output, err := install.CombinedOutput(); err != nil {
		return nil, fmt.Errorf("install NLP.js: %w\n%s", err, output)
	}
	examples := map[string][]string{}
	for intent, phrases := range corpus.Intents() {
		examples[intent] = texts(phrases)
	}
	encoded, err := json.Marshal(examples)
	if err != nil {
		return nil, err
	}
	address, err := product.FreeAddress()
	if err != nil {
		return nil, err
	}
	_, port, _ := net.SplitHostPort(address)
	node := exec.Command("node", nlpjsHome+"/server.js", port)
	node.Stdin = bytes.NewReader(encoded)
	return product.Launch(node, address)
}
