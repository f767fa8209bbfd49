package main

import "context"

type database struct{ URL string }

func onPostgres(s scenario) scenario { return s }

func restartDatabase(context.Context, *lab, *report) error { return nil }
