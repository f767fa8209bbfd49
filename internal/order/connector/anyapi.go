package connector

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"slices"

	"sahayak/internal/httpcall"
	"sahayak/internal/order"
)

const orderIDArgument = "orderId"

// anyAPI asks an operator's own API.
type anyAPI struct {
	request     httpcall.Template
	mapping     Mapping
	credentials httpcall.Credentials
}

// find tries one spelling after another. An API may refuse some as malformed,
// but one that refuses them all has not said that there is no order.
func (a anyAPI) find(ctx context.Context, l *lookup) ([]order.Order, error) {
	var (
		refusal  error
		answered bool
	)
	for _, spelling := range l.spellings.all {
		request, err := a.request.Request(map[string]string{orderIDArgument: spelling}, a.credentials)
		if errors.Is(err, httpcall.ErrBadValue) {
			continue
		} else if err != nil {
			return nil, failure(ErrCredentials, "%v", err)
		}
		reply, err := l.send(ctx, request)
		if err != nil {
			return nil, err
		}
		var document json.RawMessage
		switch err := decode(reply, &document); {
		case reply.Status == http.StatusBadRequest || reply.Status == http.StatusUnprocessableEntity:
			refusal = err
			continue
		case reply.Status == http.StatusNotFound && isPage(reply):
			refusal = failure(ErrAddress, "it answered HTTP 404 with a web page instead of JSON")
			continue
		case reply.Status == http.StatusNotFound || reply.Status == http.StatusGone || reply.Status == http.StatusNoContent:
		case err != nil:
			return nil, err
		default:
			orders, err := a.mapping.orders(document, spelling)
			orders = slices.DeleteFunc(orders, func(o order.Order) bool { return !l.wants(o.ID) })
			if err != nil || len(orders) > 0 {
				return orders, err
			}
		}
		answered = true
	}
	if answered {
		return nil, nil
	}
	return nil, refusal
}
