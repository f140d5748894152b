# Make 3.81, as on macOS, finds commands on the new PATH only through a shell.
SHELL := /usr/bin/env bash
export PATH := $(CURDIR)/.tools/bin:$(CURDIR)/www/node_modules/.bin:$(PATH)

RUST := Cargo.toml Cargo.lock .cargo/config.toml $(shell find src lessons -type f)
WASM := pkg/orgot_bg.wasm
PEERS := --locked --manifest-path benches/peers/Cargo.toml --target-dir target/peers
wasm-tests = CARGO_PROFILE_DEV_OPT_LEVEL=0 wasm-pack test --headless --$(1) --mode no-install --locked --test web

.PHONY: play build page check test firefox lint lint-sources validate bench docs screenshot tools test-tools
.NOTPARALLEL:

play: page
	cd www && vite preview $(if $(CI),,--open)

build: page
	cargo build --release --locked

page: pkg/docs
	cd www && vite build && vite build --mode single

$(WASM): $(RUST) | tools
	wasm-pack build --target web --mode no-install -- --locked

pkg/docs: $(WASM) scripts/package.mjs $(wildcard docs/*.md)
	node scripts/package.mjs && touch $@

# For use between commits. It skips the slow wasm build, so tsc sees the types of the last one.
check: $(if $(wildcard $(WASM)),,$(WASM)) lint-sources
	cargo test --locked

test: test-tools
	@# Linking the wasm uses one core, so the native tests build in parallel.
	cargo test --locked --no-run & $(MAKE) page; built=$$?; wait $$! && exit $$built
	@# The lints and the wasm tests compile mostly on one core, so the other tests run in parallel.
	{ $(MAKE) lint && $(call wasm-tests,chrome); } & \
	cargo test --locked && node --test 'tests/js/*.test.js' && (cd www && playwright test); \
	passed=$$?; wait $$! && exit $$passed

firefox: page
	@scripts/setup.sh firefox
	cargo build --locked
	$(call wasm-tests,firefox)
	cd www && IN_FIREFOX=1 playwright test --grep-invert @chromium

lint: $(WASM) lint-sources

lint-sources: test-tools
	cargo fmt --check
	cargo fmt --check --all --manifest-path benches/peers/Cargo.toml
	cargo clippy --locked --all-targets -- -D warnings
	cargo clippy --locked --lib --bins --test web --target wasm32-unknown-unknown -- -D warnings
	cargo clippy $(PEERS) -p ceiling -- -D warnings
	RUSTDOCFLAGS="-D warnings" cargo doc --locked --no-deps --lib
	biome ci --error-on-warnings
	cd www && tsc

# ONLY=name picks one of the checks in tests/validate.
validate:
	@scripts/setup.sh $(if $(findstring $(or $(ONLY),libreoffice),spreadsheet::libreoffice),validate,rust)
	@cargo test --release --locked --lib --test validate -- --ignored --list $(ONLY) | grep ': test$$' || { echo "No check is named $(ONLY)" >&2; exit 2; }
	cargo test --release --locked --lib --test validate -- --ignored --nocapture --test-threads 1 $(ONLY)

BENCHES := updates smoothness features stroke rewind commands census species epochs dish scripts lessons baseline

# ONLY=name picks one of BENCHES.
bench: test-tools build
	@scripts/setup.sh bench
	cargo clippy $(PEERS) -- -D warnings
	cargo build $(PEERS) --release -p krabmaga-peer
	cargo build $(PEERS) --release -p ceiling --target wasm32-unknown-unknown
	@for name in $(or $(ONLY),$(BENCHES)); do echo; node benches/$$name.js || exit; done

# Rewrites the tables in docs from those in the code.
docs:
	UPDATE_DOCS=1 cargo test --locked --lib tests::docs

screenshot: test-tools page
	cd www && SCREENSHOT=../docs/screenshot.png playwright test -g 'opens on a living world'
	node www/scripts/pictures.js

tools:
	@scripts/setup.sh build

test-tools:
	@scripts/setup.sh test
