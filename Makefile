# Each target installs what it needs, through .ci/setup.

export CGO_ENABLED := 1

.PHONY: help run build bitfall-hub venue bench-venue test lint bench soak deb hub-deb test-arm64 test-vm pictures

help: ## list these targets
	@awk -F ':.*## ' '/^[a-z0-9-]+:.*## / { printf "  make %-11s %s\n", $$1, $$2 }' Makefile

run: build ## build and run the cabinet; ARGS=--windowed passes flags
	./bitfall $(ARGS)

build: ## build ./bitfall
	@.ci/setup build
	go build -ldflags "-s -w -X main.version=$$(.ci/version)" -o bitfall .

bitfall-hub: ## build ./bitfall-hub, the venue's hub; needs only Go
	CGO_ENABLED=0 go build -ldflags "-X main.version=$$(.ci/version)" -o bitfall-hub ./arcade/hub

venue: bitfall-hub ## run a hub with three simulated cabinets, in build/venue; ARGS="--listen :8080" passes flags
	@exec ./bitfall-hub --data-dir build/venue --simulate 3 $(ARGS)

test: ## run every test; needs no display
	@.ci/setup test
	go test -timeout 40m ./...

lint: ## run gofmt, go vet and golangci-lint, and check the released Go API
	@.ci/setup build
	.ci/lint

bench: ## measure frame cost, memory, start-up and input lag
	@.ci/setup test
	go test -run '^$$' -bench . -benchtime 1x ./arcade/e2e

bench-venue: ## measure the hub: 1,000 cabinets, verification, and tables of a million games
	CGO_ENABLED=0 go test -run '^$$' -bench '^BenchmarkHub' -benchtime 1x -timeout 30m ./arcade/hub/e2e $(ARGS)

soak: ## run for 50 simulated days and 20 real minutes, looking for leaks; ARGS=-short takes minutes
	@.ci/setup test
	go test -tags soak -run Soak -timeout 3h -v $(ARGS) ./arcade/e2e

deb: ## build a Debian package in build/; ARCH=arm64 builds for the Raspberry Pi
	assets/packaging/build-deb $(ARCH)

hub-deb: ## build the hub's Debian package in build/; it takes ARCH too
	assets/packaging/hub/build-deb $(ARCH)

test-arm64: build ## run the engine and replay tests as arm64 code under QEMU, and compare its pictures
	@.ci/setup qemu
	CGO_ENABLED=0 GOOS=linux GOARCH=arm64 go test -exec qemu-aarch64 ./arcade/engine ./arcade/replay
	.ci/arm64 go build -o build/bitfall-arm64 .
	BITFALL_PROGRAM=$$PWD/bitfall BITFALL_ARM64_PROGRAM=$$PWD/build/bitfall-arm64 \
		go test -count 1 -timeout 1h -v -run Arm64 ./arcade/e2e/emulated

test-vm: ## boot the package in QEMU: coins, a game, a power cut, monitors, signals, lamps, a USB stick and a hub
	@.ci/setup vm
	assets/packaging/build-deb amd64
	assets/packaging/hub/build-deb amd64
	image=$$(.ci/vm-image) && BITFALL_VM_IMAGE=$$image BITFALL_PACKAGE=$$PWD/build/bitfall_$$(.ci/version)_amd64.deb \
		BITFALL_HUB_PACKAGE=$$PWD/build/bitfall-hub_$$(.ci/version)_amd64.deb \
		go test -count 1 -timeout 3h -v -run Packaged ./arcade/e2e/emulated

pictures: build ## remake the README's pictures
	@.ci/setup pictures
	assets/make-pictures
