package customer

import "context"

// Directory is where contacts are stored.
type Directory interface {
	// ContactRef returns the Ref that c has, or would have, once stored.
	ContactRef(c Contact) Ref
	// Contact returns the zero Contact for one that is no longer stored.
	Contact(ctx context.Context, ref Ref) (Contact, error)
}

// Book is the contacts that one turn sees. Those it adds are stored with the turn.
type Book struct {
	Directory Directory
	Added     []Link
}

// Add returns the Ref by which c can be got from now on.
func (b *Book) Add(c Contact, basis Basis) Ref {
	b.Added = append(b.Added, Link{c, basis})
	return b.Directory.ContactRef(c)
}

// Get returns the contact that ref points to.
func (b *Book) Get(ctx context.Context, ref Ref) (Contact, error) {
	if ref == "" {
		return Contact{}, nil
	}
	for _, link := range b.Added {
		if b.Directory.ContactRef(link.Contact) == ref {
			return link.Contact, nil
		}
	}
	return b.Directory.Contact(ctx, ref)
}
