//! The `outflank` command line.

fn main() {}
