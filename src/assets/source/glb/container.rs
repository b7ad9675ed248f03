//! The two halves of a glTF file, its JSON and its bytes, and the gathering of side files into them.

use anyhow::{Context, Result, anyhow, bail, ensure};
use base64::Engine;
use serde_json::{Map, Value, json};

use super::compression;

const HEADER_BYTES: usize = 12;

pub type Object = Map<String, Value>;

pub fn damaged(cause: impl std::fmt::Display) -> anyhow::Error {
    anyhow!("it is damaged ({cause}). Export it again")
}

/// The items of one of an object's lists.
pub fn objects<'a>(owner: &'a mut Object, list: &str) -> impl Iterator<Item = &'a mut Object> + use<'a> {
    owner.get_mut(list).and_then(Value::as_array_mut).into_iter().flatten().filter_map(Value::as_object_mut)
}

pub fn whole_number(object: &Object, key: &str) -> Option<usize> {
    object.get(key)?.as_u64()?.try_into().ok()
}

pub struct Container {
    pub json: Object,
    pub binary: Vec<u8>,
}

impl Container {
    /// Takes binary glTF, or the text of a `.gltf` file.
    pub fn parse(bytes: &[u8]) -> Result<Container> {
        let text = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
        if text.trim_ascii_start().starts_with(b"{") {
            return Ok(Container { json: serde_json::from_slice(text).map_err(damaged)?, binary: Vec::new() });
        }
        check_header(bytes)?;
        let glb = gltf::Glb::from_slice(bytes).map_err(damaged)?;
        let json = serde_json::from_slice(&glb.json).map_err(damaged)?;
        Ok(Container { json, binary: glb.bin.unwrap_or_default().into() })
    }

    pub fn to_glb(&self) -> Result<Vec<u8>> {
        let header = gltf::binary::Header { magic: *b"glTF", version: 2, length: 0 };
        let json = serde_json::to_vec(&self.json)?.into();
        Ok(gltf::Glb { header, json, bin: Some(self.binary.as_slice().into()) }.to_vec()?)
    }

    /// Moves in every buffer and image that has a URI, read by `beside`. Returns whether there was any.
    pub fn gather(&mut self, beside: &dyn Fn(&str) -> Result<Vec<u8>>) -> Result<bool> {
        let Container { json, binary } = self;
        let mut gathered = false;
        let mut take = |owner: &mut Object| -> Result<Option<(usize, usize)>> {
            let Some(Value::String(uri)) = owner.remove("uri") else { return Ok(None) };
            let (start, bytes) = (binary.len().next_multiple_of(4), fetch(&uri, beside)?);
            binary.resize(start, 0);
            binary.extend(&bytes);
            gathered = true;
            Ok(Some((start, bytes.len())))
        };

        let buffers: Vec<_> = objects(json, "buffers").map(&mut take).collect::<Result<_>>()?;
        let relocate = |span: &mut Object| {
            let Some(&Some((start, length))) = whole_number(span, "buffer").and_then(|index| buffers.get(index)) else {
                return Ok(());
            };
            let offset = whole_number(span, "byteOffset").unwrap_or(0);
            let end = offset.saturating_add(whole_number(span, "byteLength").unwrap_or(0));
            ensure!(end <= length, "its .bin file is cut short at {length} bytes. Copy or export it again");
            span.extend([("buffer".into(), 0.into()), ("byteOffset".into(), (start + offset).into())]);
            Ok(())
        };
        for view in objects(json, "bufferViews") {
            relocate(view)?;
            if let Some(encoding) = compression::encoding(view) {
                relocate(encoding)?;
            }
        }

        let mut views = json.get("bufferViews").and_then(Value::as_array).cloned().unwrap_or_default();
        for image in objects(json, "images") {
            if let Some((start, length)) = take(image)? {
                image.insert("bufferView".into(), views.len().into());
                views.push(json!({ "buffer": 0, "byteOffset": start, "byteLength": length }));
            }
        }
        json.insert("bufferViews".into(), views.into());
        if let Some(first) = objects(json, "buffers").next() {
            first.insert("byteLength".into(), binary.len().into());
        }
        Ok(gathered)
    }
}

fn fetch(uri: &str, beside: &dyn Fn(&str) -> Result<Vec<u8>>) -> Result<Vec<u8>> {
    if uri.starts_with("data:") {
        let (_, encoded) = uri.split_once(";base64,").ok_or_else(|| damaged("embedded data is not base64"))?;
        return base64::prelude::BASE64_STANDARD.decode(encoded).map_err(damaged);
    }
    ensure!(!uri.contains("://"), "it refers to `{uri}`, which is not fetched. Export it as one .glb file");
    let relative = percent_encoding::percent_decode_str(uri).decode_utf8_lossy().replace('\\', "/");
    beside(&relative).with_context(|| format!("it needs `{relative}` beside it"))
}

fn check_header(bytes: &[u8]) -> Result<()> {
    if !bytes.starts_with(b"glTF") {
        bail!(if bytes.starts_with(b"Kaydara FBX") {
            "it is an FBX file. Export a place as glTF; name a person .fbx and run `copresence cast import` on it"
        } else if bytes.starts_with(b"version https://git-lfs") {
            "it is a Git LFS pointer, not the file itself. Run `git lfs pull` where it came from"
        } else {
            "it is not a glTF file. Export it as binary glTF (.glb)"
        });
    }
    let stated = bytes.get(8..).and_then(|rest| rest.first_chunk()).map(|length| u32::from_le_bytes(*length) as usize);
    ensure!(
        stated.is_some_and(|stated| (HEADER_BYTES..=bytes.len()).contains(&stated)),
        "it is cut short at {} bytes. Copy or download it again",
        bytes.len()
    );
    Ok(())
}
