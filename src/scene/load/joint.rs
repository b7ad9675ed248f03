//! Reads the file of fitted parameters that `[joint]` names.

use std::path::Path;

use serde::Deserialize;
use toml::{Table, Value};

use crate::parameters::joint::{FitFile, Parameters};
use assets::source::{Document, Kind, Source, decode};
use base::check::{Checked, Problem, require};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    joint: Parameters,
}

impl FitFile {
    /// Also returns its parameters, with the defaults for those that it leaves out.
    pub fn read(path: &Path, folder: &Path) -> anyhow::Result<(Self, Parameters)> {
        let document = Document::parse(Source::open(Kind::Fit, path, folder)?)?;
        let check = || {
            let File { joint } = decode(document.table.clone())?;
            require(joint.fit.is_none(), "joint.fit", "a fit cannot name another", "remove this key")?;
            joint.check().map_err(|problem| problem.under("joint"))?;
            Ok(joint)
        };
        let parameters = check().map_err(|problem| document.explain(problem))?;
        let keys = document.table.get("joint").and_then(Value::as_table).cloned().unwrap_or_default();
        Ok((Self { source: document.source, keys }, parameters))
    }
}

/// The parameters of a file, under those that the scene's own table has.
pub(super) fn with_fit(path: &Path, own: Option<Value>, folder: &Path) -> Checked<Parameters> {
    let help = "name a file that `copresence bench fit` wrote, by its path from this file's folder";
    let (file, _) = FitFile::read(path, folder).map_err(|error| Problem::new("fit", format!("{error:#}"), help))?;
    let mut keys: Table = file.keys.clone();
    if let Some(Value::Table(own)) = own {
        keys.extend(own);
    }
    Ok(Parameters { fit_file: Some(file), ..decode(keys)? })
}
