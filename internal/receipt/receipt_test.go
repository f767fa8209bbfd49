package receipt

import (
	"bytes"
	"crypto/ed25519"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"time"
)

var (
	signer = NewSigner(bytes.Repeat([]byte{1}, 32))
	noon   = time.Date(2027, 1, 1, 12, 0, 0, 5000, time.UTC)
)

// export returns the lines of a chain of n calls of a tool, and its head.
func export(t testing.TB, n int, tool string) (lines []string, head Head) {
	var (
		last     Link
		receipts = make([]Receipt, n)
		err      error
		out      strings.Builder
	)
	for i := range receipts {
		receipts[i] = Receipt{Tool: tool, Approver: "key_1", ResultHash: "ab", Verdict: "approve", Time: noon}
		if last, err = signer.Append(last, &receipts[i]); err != nil {
			t.Fatal(err)
		}
	}
	if head, err = signer.Head(last, noon); err != nil {
		t.Fatal(err)
	}
	if err := Export(&out, func(yield func(Receipt, error) bool) {
		for _, r := range receipts {
			yield(r, nil)
		}
	}, head); err != nil {
		t.Fatal(err)
	}
	return strings.Split(strings.TrimSpace(out.String()), "\n"), head
}

func verify(lines []string, earlier ...Head) error {
	_, err := signer.PublicKey().VerifyExport(strings.NewReader(strings.Join(lines, "\n")), earlier...)
	return err
}

func TestAnyReorderingOrRemovalIsFound(t *testing.T) {
	lines, _ := export(t, 4, "refund")
	other, _ := export(t, 4, "notice")
	empty, _ := export(t, 0, "")
	if verify(lines) != nil || verify(empty) != nil {
		t.Fatal(verify(lines), verify(empty))
	}
	for i := range lines {
		spliced := slices.Clone(lines)
		spliced[i] = other[i]
		tampered := [][]string{spliced, lines[:i], slices.Insert(slices.Clone(lines), i, lines[i])}
		for j := i + 1; j <= len(lines); j++ {
			tampered = append(tampered, slices.Delete(slices.Clone(lines), i, j))
			if swapped := slices.Clone(lines); j < len(lines) {
				swapped[i], swapped[j] = lines[j], lines[i]
				tampered = append(tampered, swapped)
			}
		}
		for _, export := range tampered {
			if verify(export) == nil {
				t.Errorf("accepted:\n%s", strings.Join(export, "\n"))
			}
		}
	}
}

func TestAnyChangedByteIsFound(t *testing.T) {
	lines, _ := export(t, 1, "refund")
	whole := strings.Join(lines, "\n")
	for i := range whole {
		for _, bit := range []byte{1, 32} {
			changed := []byte(whole)
			if changed[i] ^= bit; verify([]string{string(changed)}) == nil {
				t.Errorf("accepted %s", changed)
			}
		}
	}
	for _, added := range []string{`{"verdict":"allow",`, `{"note":"x",`} {
		if verify([]string{strings.Replace(whole, "{", added, 1)}) == nil {
			t.Errorf("accepted %s", added)
		}
	}
	if _, err := NewSigner(make([]byte, 32)).PublicKey().VerifyExport(strings.NewReader(whole)); err == nil {
		t.Error("accepted under another key")
	}
}

func TestAnEarlierHeadExposesARewrite(t *testing.T) {
	_, kept := export(t, 3, "refund")
	longer, _ := export(t, 5, "refund")
	shorter, _ := export(t, 2, "refund")
	rewritten, _ := export(t, 5, "notice")
	if verify(longer, kept) != nil || verify(shorter, kept) == nil || verify(rewritten, kept) == nil {
		t.Error(verify(longer, kept), verify(shorter, kept), verify(rewritten, kept))
	}
}

// The format is what the manual says, so that others can verify without this code.
func TestTheSignatureIsOverTheHashOfCanonicalJSON(t *testing.T) {
	lines, head := export(t, 1, "<रिफ़ंड> \u2028\"")
	var fields map[string]any
	if err := json.Unmarshal([]byte(lines[0]), &fields); err != nil {
		t.Fatal(err)
	}
	signature, _ := hex.DecodeString(fields["signature"].(string))
	delete(fields, "signature")
	canonical, _ := Canonical(fields)
	hash := sha256.Sum256(canonical)
	if hex.EncodeToString(hash[:]) != head.Hash || !ed25519.Verify(ed25519.PublicKey(signer.PublicKey()), hash[:], signature) {
		t.Errorf("%s does not verify", canonical)
	}
}

func FuzzVerifyExport(f *testing.F) {
	lines, head := export(f, 2, "refund")
	f.Add(strings.Join(lines, "\n"))
	f.Add("null\n{}")
	f.Fuzz(func(t *testing.T, export string) {
		if got, err := signer.PublicKey().VerifyExport(strings.NewReader(export)); err == nil && got.Link != head.Link {
			t.Errorf("accepted %+v", got)
		}
	})
}
