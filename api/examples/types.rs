//! Renews `api/types.d.ts`.

fn main() -> std::io::Result<()> {
    std::fs::write(concat!(env!("CARGO_MANIFEST_DIR"), "/types.d.ts"), outflank_api::typescript())
}
