package demo

import "sahayak/internal/tool"

// customers own the sample orders. They have no names or contacts to leak.
var customers = []tool.SampleCustomer{
	{ID: "CUST-1", Orders: []string{"ORD-123", "ORD-2001"}},
	{ID: "CUST-2", Orders: []string{"ORD-12345", "ORD-2002"}},
	{ID: "CUST-3", Orders: []string{"ORD-1042", "ORD-1043"}},
	{ID: "CUST-4", Orders: []string{"ORD-2003"}},
}
