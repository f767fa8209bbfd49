package internal_test

import (
	"errors"
	"go/build"
	"io/fs"
	"os"
	"path"
	"regexp"
	"strings"
	"testing"
)

// The table of layers is read from the manual, so the two cannot drift apart.
const manual = "../docs/architecture.md"

type layer struct {
	name  string
	depth int
}

// layers holds the layer of each package that the table names.
type layers map[string]layer

func readLayers(t *testing.T) layers {
	t.Helper()
	page, err := os.ReadFile(manual)
	if err != nil {
		t.Fatal(err)
	}
	_, section, _ := strings.Cut(string(page), "\n## Layers\n")
	section, _, _ = strings.Cut(section, "\n## ")
	rows, quoted := regexp.MustCompile(`(?m)^\| (.+?) \|(.+)`), regexp.MustCompile("`(.+?)`")
	all := layers{}
	for depth, row := range rows.FindAllStringSubmatch(section, -1) {
		for _, pkg := range quoted.FindAllStringSubmatch(row[2], -1) {
			if _, err := os.Stat(pkg[1]); err != nil {
				t.Errorf("%s names a package that is not there: %v", manual, err)
			}
			all[pkg[1]] = layer{row[1], depth}
		}
	}
	return all
}

// of returns the layer of a package, or else of the nearest folder above it.
func (l layers) of(pkg string) (layer, bool) {
	for ; pkg != "."; pkg = path.Dir(pkg) {
		if found, ok := l[pkg]; ok {
			return found, true
		}
	}
	return layer{}, false
}

// importsByPackage lists what each package below this folder imports, outside its tests.
func importsByPackage(t *testing.T) map[string][]string {
	t.Helper()
	imports := map[string][]string{}
	err := fs.WalkDir(os.DirFS("."), ".", func(dir string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return err
		}
		if entry.Name() == "testdata" {
			return fs.SkipDir
		}
		pkg, err := build.ImportDir(dir, 0)
		if _, noCode := errors.AsType[*build.NoGoError](err); noCode {
			return nil
		}
		if len(pkg.Imports) > 0 {
			imports[dir] = pkg.Imports
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return imports
}

func TestImportsPointDownTheLayers(t *testing.T) {
	all := readLayers(t)
	for pkg, imports := range importsByPackage(t) {
		own, placed := all.of(pkg)
		if !placed {
			t.Errorf("%s is in no layer: add it to the table in %s", pkg, manual)
		}
		for _, imported := range imports {
			imported, ours := strings.CutPrefix(imported, "sahayak/internal/")
			if theirs, placed := all.of(imported); ours && placed && theirs.depth < own.depth {
				t.Errorf("%s (%s) imports %s, from the layer %s above it", pkg, own.name, imported, theirs.name)
			}
		}
	}
}
