//! Usage: bind MODULE FOLDER. Writes the module with its JavaScript, as the `wasm-bindgen` command would.
//!
//! It is an example because `cargo install --git` refuses a repository in which two packages have binaries.

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [module, folder] = &arguments[..] else { bail!("usage: bind MODULE FOLDER") };
    Bindgen::new()
        .input_path(module)
        .out_name("engine")
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_name_section(true)
        .generate(folder)
}
