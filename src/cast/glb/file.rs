//! Opens a `.glb` file, and checks whatever the gltf crate would otherwise panic on.

use std::borrow::Cow;

use anyhow::{Context, Result, anyhow, bail, ensure};
use gltf::accessor::{DataType, Dimensions};
use gltf::json::{Extras, Root};
use serde::de::DeserializeOwned;

const HEADER_BYTES: usize = 12;

pub struct File<'a> {
    pub document: gltf::Document,
    binary: Cow<'a, [u8]>,
}

pub fn damaged(cause: impl std::fmt::Display) -> anyhow::Error {
    anyhow!("it is damaged ({cause}). Export it again")
}

pub fn extras<T: DeserializeOwned>(extras: &Extras) -> Option<T> {
    serde_json::from_str(extras.as_ref()?.get()).ok()
}

impl<'a> File<'a> {
    pub fn parse(bytes: &'a [u8]) -> Result<File<'a>> {
        check_header(bytes)?;
        let glb = gltf::Glb::from_slice(bytes).map_err(damaged)?;
        let mut root: Root = serde_json::from_slice(&glb.json).map_err(damaged)?;
        // Clips are never played, so a fault in one should not cost the character.
        root.animations.clear();
        let is_skinned = root.nodes.iter().any(|node| node.skin.is_some() && node.mesh.is_some());
        ensure!(is_skinned, "it has no skinned mesh. Export the person's mesh together with its skeleton");
        check_extensions(&root.extensions_required)?;
        ensure!(
            root.buffers.iter().all(|buffer| buffer.uri.is_none())
                && root.images.iter().all(|image| image.uri.is_none()),
            "its mesh or textures are in other files. Export it as one .glb file with everything embedded"
        );
        ensure!(root.nodes.len() <= u16::MAX.into(), "it has over 65,535 nodes. Export only the person");
        // The crate's validation follows these indices before it checks them.
        let mut attributes = root.meshes.iter().flat_map(|mesh| &mesh.primitives).flat_map(|it| it.attributes.values());
        ensure!(attributes.all(|index| index.value() < root.accessors.len()), damaged("a mesh's data is missing"));
        Ok(File { document: gltf::Document::from_json(root).map_err(damaged)?, binary: glb.bin.unwrap_or_default() })
    }

    pub fn binary(&self) -> &[u8] {
        &self.binary
    }

    pub fn view(&self, view: &gltf::buffer::View) -> Result<&[u8]> {
        let bytes = self.binary.get(view.offset()..).and_then(|rest| rest.get(..view.length()));
        bytes.ok_or_else(|| damaged("some data lies past the end of the file"))
    }

    pub fn image(&self, image: &gltf::Image) -> Result<&[u8]> {
        let view = self.document.as_json().images[image.index()].buffer_view;
        self.view(
            &view.and_then(|view| self.document.views().nth(view.value())).ok_or_else(|| damaged("an empty image"))?,
        )
    }

    /// Passes only an accessor that can be read in full as one of `shapes` and one of `types`.
    pub fn check(&self, accessor: &gltf::Accessor, shapes: &[Dimensions], types: &[DataType]) -> Result<()> {
        let number = accessor.index();
        ensure!(
            shapes.contains(&accessor.dimensions()) && types.contains(&accessor.data_type()),
            "accessor {number} is quantised or of the wrong type. Export it without quantisation or compression"
        );
        let view = (accessor.view().filter(|_| accessor.sparse().is_none()))
            .with_context(|| format!("accessor {number} is sparse or compressed. Export it without compression"))?;
        let stride = view.stride().unwrap_or(accessor.size());
        let end = || accessor.count().checked_sub(1)?.checked_mul(stride)?.checked_add(accessor.size());
        let room = self.view(&view)?.len().saturating_sub(accessor.offset());
        ensure!(
            stride >= accessor.size() && end().is_some_and(|end| end <= room),
            damaged(format!("accessor {number} does not fit its data"))
        );
        Ok(())
    }
}

fn check_header(bytes: &[u8]) -> Result<()> {
    if !bytes.starts_with(b"glTF") {
        bail!(if bytes.trim_ascii_start().starts_with(b"{") {
            "it is text, not binary glTF. Export it as one .glb file"
        } else if bytes.starts_with(b"Kaydara FBX") {
            "it is an FBX file. Name it .fbx and run `copresence cast import` on it"
        } else {
            "it is not a glTF file. Export the person as binary glTF (.glb)"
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

fn check_extensions(required: &[String]) -> Result<()> {
    let features: Vec<_> = (required.iter())
        .map(|extension| match extension.as_str() {
            "KHR_draco_mesh_compression" => "Draco compression",
            "EXT_meshopt_compression" | "KHR_meshopt_compression" => "meshopt compression",
            "KHR_mesh_quantization" => "quantised vertices",
            "EXT_texture_webp" => "WebP textures",
            "KHR_texture_basisu" => "KTX2 textures",
            other => other,
        })
        .collect();
    ensure!(
        features.is_empty(),
        "it uses {}, which Copresence cannot read. Export it uncompressed, with PNG or JPEG textures",
        features.join(" and ")
    );
    Ok(())
}
