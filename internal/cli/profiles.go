package cli

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"

	"github.com/spf13/cobra"

	"sahayak/internal/client"
)

var validProfileName = regexp.MustCompile(`^\w[\w.-]{0,63}$`)

func profilesCommand() *cobra.Command {
	return withJSON(group("profiles", "Save the URL and key of each server that you use",
		&cobra.Command{
			Use: "add NAME URL", Short: "Save a profile, or replace it; the first becomes the current one",
			Long:    "Save a profile, or replace it. The first becomes the current one.\n\nThe key is asked for, or read from standard input. It may be empty, for a public agent.",
			Example: "  sahayak profiles add prod https://support.example.com",
			Args:    cobra.ExactArgs(2), ValidArgsFunction: cobra.NoFileCompletions, RunE: addProfile,
		},
		&cobra.Command{Use: "list", Short: "List the profiles, without their keys", Args: cobra.NoArgs, RunE: listProfiles},
		profileChange("use NAME", "Make a profile the current one", "Using", func(file *profileFile, name string) { file.Current = name }),
		profileChange("remove NAME", "Forget a profile", "Removed", func(file *profileFile, name string) {
			if delete(file.Profiles, name); file.Current == name {
				file.Current = ""
			}
		})))
}

func addProfile(cmd *cobra.Command, args []string) error {
	name := args[0]
	if !validProfileName.MatchString(name) {
		return misuse(errors.New("a profile's name is up to 64 letters, digits, dots, hyphens or underscores"))
	}
	server, err := client.New(args[1], "")
	if err != nil {
		return misuse(err)
	}
	key, err := readSecret(cmd, "API key: ")
	if err != nil {
		return err
	}
	if _, err := client.New(server.URL, key); err != nil {
		return misuse(err)
	}
	// Only now, since what is piped in may come from a command that reads the file.
	file, err := readProfiles()
	if err != nil {
		return misuse(err)
	}
	if len(file.Profiles) == 0 {
		file.Profiles, file.Current = map[string]profile{}, name
	}
	file.Profiles[name] = profile{server.URL, key}
	if err := file.save(); err != nil {
		return err
	}
	if key == "" {
		note(cmd, "No key was given, so this profile can only chat with a public agent.")
	}
	return say(cmd, file.view(name), "Saved %s in %s", name, file.path)
}

// profileView is a profile without its key.
type profileView struct {
	Name    string `json:"name"`
	URL     string `json:"url"`
	HasKey  bool   `json:"hasKey"`
	Current bool   `json:"current"`
}

func (f *profileFile) view(name string) profileView {
	return profileView{name, f.Profiles[name].URL, f.Profiles[name].Key != "", f.Current == name}
}

func listProfiles(cmd *cobra.Command, _ []string) error {
	file, err := readProfiles()
	if err != nil {
		return misuse(err)
	}
	var views []profileView
	for _, name := range slices.Sorted(maps.Keys(file.Profiles)) {
		views = append(views, file.view(name))
	}
	return showTable(cmd, views, "NAME CURRENT KEY URL", func(v profileView) []any { return []any{v.Name, v.Current, v.HasKey, v.URL} })
}

func profileChange(use, short, deed string, change func(file *profileFile, name string)) *cobra.Command {
	return &cobra.Command{
		Use: use, Short: short, Args: cobra.ExactArgs(1), ValidArgsFunction: profileNames.first,
		RunE: func(cmd *cobra.Command, args []string) error {
			file, err := readProfiles()
			if err == nil {
				_, err = file.find(args[0])
			}
			if err != nil {
				return misuse(err)
			}
			change(file, args[0])
			if err := file.save(); err != nil {
				return fmt.Errorf("the profiles were not saved: %w", err)
			}
			return done(cmd, deed, args[0])
		},
	}
}
