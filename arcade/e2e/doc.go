// Package e2e tests the whole product: the real parts wired together in one process,
// and the built binary as its users run it. It also holds the benchmark and the soak test.
package e2e
