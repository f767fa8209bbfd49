package api

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"sahayak/internal/agent"
	"sahayak/internal/auth"
	"sahayak/internal/fault"
)

// collection serves one of an agent's lists: its FAQs, intents or tools.
type collection[T any] struct {
	*Server
	part agent.Part[T]
	path string
	// noun is the item's name in operation ids; word, in sentences.
	noun, word string
	defaults   func() T
	// title is what a version's summary calls an item, and text what a search reads.
	title func(T) string
	text  func(T) []string
	// prepare checks or completes an item that is about to replace stored, which
	// has the defaults for a new item.
	prepare func(d *agent.Definition, stored T, item *T) error
	// changes adjusts the operations that add, change and delete.
	changes []option
}

// ItemPath names an item of a collection.
type ItemPath struct {
	Key     string `path:"key" doc:"An FAQ's id, or an intent's or tool's name."`
	AgentID string `query:"agentId" doc:"May be left out if only one agent has the item."`
}

type listItems struct {
	AgentQuery
	Paging
	Search string `query:"q" doc:"Only items that hold this text."`
}

type createItem[T any] struct {
	AgentQuery
	Body    T
	RawBody []byte
}

type updateItem[T any] struct {
	ItemPath
	Body    T
	RawBody []byte
}

func (c collection[T]) routes() {
	allowProperty[T](c.Server, "agentId", "In a request, in place of the query parameter.")
	item := c.path + "/{key}"
	handle(c.Server, route{"GET " + c.path, "list" + c.noun + "s", auth.Read, "List an agent's " + c.word + "s"}, c.list, asTool)
	handle(c.Server, route{"POST " + c.path, "create" + c.noun, auth.Manage, "Add one " + c.word}, c.create, append(c.changes, created)...)
	handle(c.Server, route{"GET " + item, "get" + c.noun, auth.Read, "Get one " + c.word}, c.get, asTool)
	handle(c.Server, route{"PUT " + item, "update" + c.noun, auth.Manage, "Change the fields that are sent"}, c.update, c.changes...)
	handle(c.Server, route{"PATCH " + item, "patch" + c.noun, auth.Manage, "Change the fields that are sent"}, c.update)
	handleEmpty(c.Server, route{"DELETE " + item, "delete" + c.noun, auth.Manage, "Delete one " + c.word}, c.delete, c.changes...)
}

func (c collection[T]) list(ctx context.Context, in *listItems) (page[T], error) {
	a, err := c.agent(ctx, in.AgentID)
	if err != nil {
		return page[T]{}, err
	}
	items := *c.part.List(&a.Definition)
	if search := strings.ToLower(in.Search); search != "" {
		items = slices.DeleteFunc(slices.Clone(items), func(item T) bool {
			return !slices.ContainsFunc(c.text(item), func(text string) bool { return strings.Contains(strings.ToLower(text), search) })
		})
	}
	return pageThrough(items, in.Paging, c.part.Key), nil
}

func (c collection[T]) get(ctx context.Context, in *ItemPath) (item T, err error) {
	a, err := c.holder(ctx, in.AgentID, in.Key)
	if err != nil {
		return item, err
	}
	return c.part.Get(&a.Definition, in.Key)
}

func (c collection[T]) create(ctx context.Context, in *createItem[T]) (T, error) {
	fresh := c.defaults()
	item, err := overlay(c.defaults(), fresh, in.RawBody)
	if err != nil {
		return item, err
	}
	_, err = c.edit(ctx, cmp.Or(in.AgentID, agentIDIn(in.RawBody)), c.summary("Added", item), func(d *agent.Definition) error {
		if err := c.prepare(d, fresh, &item); err != nil {
			return err
		}
		if _, exists := c.part.Search(d, c.part.Key(item)); exists {
			return fault.New(fault.CodeConflict, "%s %.100q already exists", c.word, c.part.Key(item))
		}
		c.part.Put(d, item)
		return nil
	})
	return item, err
}

func (c collection[T]) update(ctx context.Context, in *updateItem[T]) (item T, err error) {
	a, err := c.holder(ctx, cmp.Or(in.AgentID, agentIDIn(in.RawBody)), in.Key)
	if err != nil {
		return item, err
	}
	item, _ = c.part.Get(&a.Definition, in.Key)
	_, err = c.edit(ctx, a.ID, c.summary("Changed", item), func(d *agent.Definition) error {
		stored, err := c.part.Get(d, in.Key)
		if err == nil {
			item, err = overlay(c.defaults(), stored, in.RawBody)
		}
		if err == nil {
			err = c.prepare(d, stored, &item)
		}
		if err == nil && c.part.Key(item) != in.Key {
			err = fault.Invalid("name", "cannot be changed: add a new %s and delete this one", c.word)
		}
		c.part.Put(d, item)
		return err
	})
	return item, err
}

func (c collection[T]) delete(ctx context.Context, in *ItemPath) error {
	a, err := c.holder(ctx, in.AgentID, in.Key)
	if err != nil {
		return err
	}
	item, _ := c.part.Get(&a.Definition, in.Key)
	_, err = c.edit(ctx, a.ID, c.summary("Deleted", item), func(d *agent.Definition) error { return c.part.Remove(d, in.Key) })
	return err
}

// holder returns the named agent or, if none is named, the one that has the item.
func (c collection[T]) holder(ctx context.Context, agentID, key string) (*agent.Snapshot, error) {
	if agentID != "" {
		return c.agent(ctx, agentID)
	}
	holders := slices.DeleteFunc(c.Agents.All(), func(a *agent.Snapshot) bool {
		_, found := c.part.Search(&a.Definition, key)
		return !found || !callerOf(ctx).Reaches(a.ID)
	})
	switch len(holders) {
	case 0:
		return nil, fault.NotFound(c.word, key)
	case 1:
		return holders[0], nil
	}
	return nil, fault.Invalid("agentId", "is required, since several agents have this %s", c.word)
}

func (c collection[T]) summary(verb string, item T) string {
	return fmt.Sprintf("%s the %s “%.80s”", verb, c.word, c.title(item))
}

func agentIDIn(body []byte) string {
	var named struct {
		AgentID string `json:"agentId"`
	}
	_ = json.Unmarshal(body, &named) // the body has been validated
	return named.AgentID
}
