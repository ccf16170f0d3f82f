# Each target installs what it needs, through .ci/setup.

export CGO_ENABLED := 1

.PHONY: help run build test lint bench soak deb test-arm64 pictures

help: ## list these targets
	@awk -F ':.*## ' '/^[a-z0-9-]+:.*## / { printf "  make %-11s %s\n", $$1, $$2 }' Makefile

run: build ## build and run the cabinet; ARGS=--windowed passes flags
	./bitfall $(ARGS)

build: ## build ./bitfall
	@.ci/setup build
	go build -ldflags "-X main.version=$$(.ci/version)" -o bitfall .

test: ## run every test; needs no display
	@.ci/setup test
	go test -timeout 40m ./...

lint: ## run gofmt, go vet and golangci-lint, and check the released Go API
	@.ci/setup build
	.ci/lint

bench: ## measure frame cost, memory, start-up and input lag
	@.ci/setup test
	go test -run '^$$' -bench . -benchtime 1x ./arcade/e2e

soak: ## run for 72 simulated hours and 20 real minutes, looking for leaks
	@.ci/setup test
	go test -tags soak -run Soak -timeout 3h -v ./arcade/e2e

deb: ## build a Debian package in build/; ARCH=arm64 builds for the Raspberry Pi
	assets/packaging/build-deb $(ARCH)

test-arm64: ## run the engine and replay tests as arm64 code, under qemu
	@.ci/setup qemu
	CGO_ENABLED=0 GOOS=linux GOARCH=arm64 go test -exec qemu-aarch64 ./arcade/engine ./arcade/replay

pictures: build ## remake the README's pictures
	@.ci/setup pictures
	assets/make-pictures
