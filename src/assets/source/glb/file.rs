//! Opens a self-contained glTF file and reads its data, checking whatever the gltf crate would panic on.

use std::borrow::Cow;

use anyhow::{Context, Result, bail, ensure};
use gltf::accessor::DataType;
use gltf::json::{Extras, Root};
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::compression;
use super::container::{Container, Object, damaged, objects};

const WEBP: &str = "EXT_texture_webp";
/// By how their names start: extensions that we read, and those without which a model only looks a little different.
const TOLERATED: [&str; 6] =
    [WEBP, "KHR_mesh_quantization", "KHR_texture_transform", "KHR_materials_", "KHR_lights_", "VRM"];

pub struct File {
    pub document: gltf::Document,
    /// For the extensions, which `document` leaves out.
    pub json: Value,
    binary: Vec<u8>,
    /// For each buffer view, how it is compressed.
    encodings: Vec<Option<Object>>,
}

pub fn extras<T: DeserializeOwned>(extras: &Extras) -> Option<T> {
    serde_json::from_str(extras.as_ref()?.get()).ok()
}

impl File {
    pub fn parse(bytes: &[u8]) -> Result<File> {
        Self::open(Container::parse(bytes)?)
    }

    pub fn open(Container { mut json, binary }: Container) -> Result<File> {
        let version = json.get("asset").and_then(|asset| asset["version"].as_str());
        ensure!(version.is_some_and(|version| version.starts_with('2')), "it is not glTF 2.0. Export it as that");

        check_extensions(&json.remove("extensionsRequired").unwrap_or_default())?;
        simplify(&mut json);
        let encodings = objects(&mut json, "bufferViews").map(|view| compression::encoding(view).cloned()).collect();

        let json = Value::Object(json);
        let root: Root = serde_path_to_error::deserialize(&json).map_err(damaged)?;
        ensure!(root.nodes.len() <= u16::MAX.into(), "it has over 65,535 nodes. Join some of them, or leave some out");
        // The crate's validation follows these indices before it checks them.
        let mut attributes = root.meshes.iter().flat_map(|mesh| &mesh.primitives).flat_map(|it| it.attributes.values());
        ensure!(attributes.all(|index| index.value() < root.accessors.len()), damaged("a mesh's data is missing"));
        Ok(File { document: gltf::Document::from_json(root).map_err(damaged)?, json, binary, encodings })
    }

    fn view(&self, view: &gltf::buffer::View) -> Result<Cow<'_, [u8]>> {
        if let Some(Some(encoding)) = self.encodings.get(view.index()) {
            let undecodable = || damaged(format!("buffer view {} does not decompress", view.index()));
            return compression::decode(encoding, &self.binary).map(Cow::from).ok_or_else(undecodable);
        }
        let bytes = self.binary.get(view.offset()..).and_then(|rest| rest.get(..view.length()));
        bytes.map(Cow::from).ok_or_else(|| damaged("some data lies past the end of the file"))
    }

    pub fn image(&self, image: &gltf::Image) -> Result<Cow<'_, [u8]>> {
        let view = self.document.as_json().images[image.index()].buffer_view;
        self.view(
            &view.and_then(|view| self.document.views().nth(view.value())).ok_or_else(|| damaged("an empty image"))?,
        )
    }

    /// An accessor's items, however they are quantised. An RGB colour gets an alpha of 1.
    pub fn read<const N: usize>(&self, accessor: &gltf::Accessor) -> Result<Vec<[f32; N]>> {
        let (number, width, kind) = (accessor.index(), accessor.dimensions().multiplicity(), accessor.data_type());
        ensure!(width == N || (width, N) == (3, 4), damaged(format!("accessor {number} is of the wrong type")));
        let view = (accessor.view().filter(|_| accessor.sparse().is_none()))
            .with_context(|| format!("accessor {number} is sparse. Export it without sparse accessors"))?;
        let (bytes, stride) = (self.view(&view)?, view.stride().unwrap_or(accessor.size()));
        let end = || accessor.count().checked_sub(1)?.checked_mul(stride)?.checked_add(accessor.size());
        ensure!(
            stride >= accessor.size() && end().is_some_and(|end| end <= bytes.len().saturating_sub(accessor.offset())),
            damaged(format!("accessor {number} does not fit its data"))
        );
        let item = |bytes: &[u8]| {
            let mut components = bytes[..accessor.size()].chunks(kind.size());
            [(); N].map(|()| components.next().map_or(1.0, |bytes| component(bytes, kind, accessor.normalized())))
        };
        Ok(bytes[accessor.offset()..].chunks(stride).take(accessor.count()).map(item).collect())
    }
}

fn component(bytes: &[u8], kind: DataType, is_normalized: bool) -> f32 {
    let word = bytes.iter().rev().fold(0, |word, &byte| word << 8 | u32::from(byte));
    let (value, largest) = match kind {
        DataType::F32 => return f32::from_bits(word),
        DataType::I8 => (f32::from(word as i8), f32::from(i8::MAX)),
        DataType::I16 => (f32::from(word as i16), f32::from(i16::MAX)),
        DataType::U8 => (word as f32, f32::from(u8::MAX)),
        DataType::U16 => (word as f32, f32::from(u16::MAX)),
        DataType::U32 => (word as f32, u32::MAX as f32),
    };
    if is_normalized { (value / largest).max(-1.0) } else { value }
}

/// Drops what is never used, so that a fault there does not cost the model, and puts textures where core glTF
/// has them.
fn simplify(json: &mut Object) {
    json.remove("animations");
    for primitive in objects(json, "meshes").flat_map(|mesh| objects(mesh, "primitives")) {
        primitive.remove("targets");
    }
    for texture in objects(json, "textures") {
        if let Some(source) = texture.get("extensions").and_then(|all| all[WEBP].get("source")) {
            texture.insert("source".into(), source.clone());
        }
    }
    for material in objects(json, "materials") {
        let Some(old) = material.get("extensions").and_then(|all| all.get("KHR_materials_pbrSpecularGlossiness"))
        else {
            continue;
        };
        let renamed = [("diffuseTexture", "baseColorTexture"), ("diffuseFactor", "baseColorFactor")];
        let pbr = renamed.into_iter().filter_map(|(from, to)| Some((to.into(), old.get(from)?.clone()))).collect();
        material.insert("pbrMetallicRoughness".into(), Value::Object(pbr));
    }
}

fn check_extensions(required: &Value) -> Result<()> {
    let is_fine = |name: &str| TOLERATED.iter().chain(&compression::EXTENSIONS).any(|start| name.starts_with(start));
    let mut names = required.as_array().into_iter().flatten().filter_map(Value::as_str);
    let (feature, remedy) = match names.find(|name| !is_fine(name)) {
        None => return Ok(()),
        Some("KHR_draco_mesh_compression") => (
            "Draco compression",
            "with compression off (in Blender, untick Data > Compression), or decompress it with \
             `npx @gltf-transform/cli copy IN.glb OUT.glb`",
        ),
        Some("KHR_texture_basisu") => ("KTX2 textures", "with PNG, JPEG or WebP textures"),
        Some("EXT_texture_avif") => ("AVIF textures", "with PNG, JPEG or WebP textures"),
        Some(other) => (other, "without that extension"),
    };
    bail!("it uses {feature}, which Copresence cannot read. Export it again {remedy}")
}
