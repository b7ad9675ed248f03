//! Reads `NAME.bones.toml`, which says what a rig calls each bone.

use std::collections::BTreeMap;

use anyhow::{Result, anyhow, bail, ensure};
use toml::Spanned;

use super::naming::bone_called;
use animation::Bone;
use base::check::suggestion;

/// From Mixamo's names to those among `nodes`.
pub fn parse(bytes: &[u8], nodes: &[String]) -> Result<BTreeMap<String, String>> {
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    let lines: BTreeMap<String, Spanned<String>> = toml::from_str(&text)
        .map_err(|error| anyhow!("{error}Each line should read like `LeftUpLeg = \"thigh_l\"`"))?;
    let mut map = BTreeMap::new();
    for (key, node) in lines {
        let (line, node) = (text[..node.span().start].matches('\n').count() + 1, node.into_inner());
        let Some(bone) = bone_called(&key) else {
            let known: Vec<_> = Bone::all().map(|bone| bone.names()[0].clone()).collect();
            bail!("line {line}: `{key}` is not one of Mixamo's bone names: {}", suggestion(&key, &known))
        };
        let named: Vec<_> = nodes.iter().filter(|name| !name.is_empty()).collect();
        ensure!(named.contains(&&node), "line {line}: the rig has no bone `{node}`: {}", suggestion(&node, &named));
        ensure!(
            !map.values().any(|taken| *taken == node),
            "line {line}: `{node}` is given for two bones. Leave one of them out"
        );
        map.insert(bone.names()[0].clone(), node);
    }
    Ok(map)
}
