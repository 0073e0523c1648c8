//! Writing a result so that a failure leaves the old file whole.

use std::io::Write;
use std::path::Path;

use anyhow::Context;

pub fn write(path: &Path, bytes: impl AsRef<[u8]>) -> anyhow::Result<()> {
    let write = || -> std::io::Result<()> {
        let mut file = tempfile::Builder::new().make_in(path.parent().unwrap_or(path), |name| {
            std::fs::File::create_new(name)
        })?;
        file.write_all(bytes.as_ref())?;
        file.persist(path)?;
        Ok(())
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}
