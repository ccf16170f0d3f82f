// Package emulated tests Bitfall on machines that QEMU emulates. Its tests are slow, and are skipped unless
// make test-vm or make test-arm64 runs them. What they saw is left in build/emulated.
package emulated
