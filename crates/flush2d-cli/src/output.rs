//! Where results and messages go.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use anyhow::Context;

/// Unlike `eprintln!`, it does not panic when nobody reads standard error.
pub fn complain(message: impl Display) {
    let _ = writeln!(io::stderr(), "flush2d: {message}");
}

/// A reader that has seen enough, such as `head`, must not change the exit status.
pub(crate) fn unless_closed(written: io::Result<()>) -> anyhow::Result<()> {
    match written {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written.context("cannot write to standard output"),
    }
}

/// Writes a picture of the file `subject`, but never over it.
pub(crate) fn write_picture(path: &Path, subject: &Path, svg: &str) -> anyhow::Result<()> {
    // A link keeps pointing at the file.
    let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    anyhow::ensure!(
        !subject
            .canonicalize()
            .is_ok_and(|subject| subject == target),
        "{}: the picture would replace the file that it shows",
        path.display()
    );
    replace(&target, svg).with_context(|| format!("cannot write {}", path.display()))
}

/// A failure leaves the old file whole.
fn replace(path: &Path, text: &str) -> io::Result<()> {
    // A rename would destroy a pipe or a device.
    if path.metadata().is_ok_and(|old| !old.is_file()) {
        return fs::write(path, text);
    }
    let folder = path.parent().unwrap_or(path);
    let mut file = tempfile::Builder::new().make_in(folder, |name| File::create_new(name))?;
    file.write_all(text.as_bytes())?;
    file.persist(path)?;
    Ok(())
}
