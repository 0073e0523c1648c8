//! Writing a result so that a failure leaves the old file whole.

use std::io::Write;
use std::path::Path;

use anyhow::Context;

/// Writes a picture of the file `subject`, but never over it.
pub fn write_picture(path: &Path, subject: &Path, svg: &str) -> anyhow::Result<()> {
    let is_subject = path
        .canonicalize()
        .is_ok_and(|path| subject.canonicalize().is_ok_and(|subject| subject == path));
    anyhow::ensure!(
        !is_subject,
        "{}: the picture would replace the file that it shows",
        path.display()
    );
    let write = || -> std::io::Result<()> {
        let mut file = tempfile::Builder::new().make_in(path.parent().unwrap_or(path), |name| {
            std::fs::File::create_new(name)
        })?;
        file.write_all(svg.as_bytes())?;
        file.persist(path)?;
        Ok(())
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}
