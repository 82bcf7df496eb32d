# Each target installs what it lacks, or prints the command that would.

.PHONY: run build wii cube dist dolphin media gallery test test-full test-dist lint check-packaging bench soak fuzz

run:
	scripts/setup run
	cargo run --release -p platform-pc --bin crateyard -- $(ARGS)

build:
	scripts/setup run
	cargo build --release -p platform-pc -p dedicated -p yard
	$(MAKE) wii cube

wii:
	scripts/package wii
	@echo "Copy dist/apps to the root of an SD card."

cube:
	scripts/package cube

dist:
	scripts/setup dist
	for archive in wii gamecube linux server windows; do scripts/dist $$archive || exit; done

dolphin:
	scripts/setup dolphin
	scripts/package wii
	scripts/play-dolphin dist/apps/crateyard/boot.dol

media:
	cargo run --release -p yard -- pack --fresh --tight media media/builtin.pack > media/builtin.hash

gallery:
	scripts/setup test
	cargo test --workspace --features tests/slow --test gallery -- a_wii_draws the_deferred_path
	cargo test --workspace --features tests/slow --test panorama -- one_horizon
	cargo run --features live -p tests --bin gallery-pictures

bench:
	scripts/setup test
	cargo run --release --manifest-path bench/Cargo.toml --target-dir target/bench -- $(SUITES)

soak:
	scripts/setup test
	cargo run --features live -p tests --bin soak -- $(ARGS)

fuzz:
	scripts/fuzz $(TARGETS)

# Optimising each console program as a whole takes two minutes, so that is left to test-full.
test: lint
	CARGO_PROFILE_CONSOLE_LTO=off CARGO_PROFILE_CONSOLE_CODEGEN_UNITS=16 cargo test --workspace --features tests/live

test-full: lint check-packaging
	scripts/setup full
	cargo test --workspace --features tests/slow

# The part of test-full that unpacks and runs the archives, and tries `cargo install`.
test-dist: check-packaging
	scripts/setup test-dist
	cargo test --workspace --features tests/slow --test dist

# Windows and the licence tool each have a build of their own, which `make test` is spared.
LICENCES = --manifest-path packaging/licences/Cargo.toml
check-packaging:
	scripts/setup dist
	scripts/clippy-windows
	cargo fmt $(LICENCES) --check
	cargo clippy $(LICENCES) --target-dir target/licences --all-targets -- --deny warnings
	cargo test $(LICENCES) --target-dir target/licences

lint:
	scripts/setup test
	cargo fmt --all --check
	cargo clippy --workspace --all-targets --features tests/slow -- --deny warnings
	cargo fmt --manifest-path bench/Cargo.toml --check
	cargo clippy --manifest-path bench/Cargo.toml --target-dir target/bench --all-targets -- --deny warnings
	cargo fmt --manifest-path fuzz/Cargo.toml --check
	cargo clippy --manifest-path fuzz/Cargo.toml --target-dir target/bench --no-default-features -- --deny warnings
	scripts/clippy-console
	shellcheck --external-sources scripts/* .ci/run crates/import/tests/fixtures/measure crates/import/tests/fixtures/remake
