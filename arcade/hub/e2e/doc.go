// Package e2e tests the venue as its users run it: the built hub and cabinets, each a process of its own.
package e2e
