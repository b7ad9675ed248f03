use std::fs;
use std::path::Path;

use image::{DynamicImage, Rgba, RgbaImage};

use super::fixtures::{self, FBX_CLIP, HEIGHT_M, edited_glb};
use super::{empty_library, refusal};
use crate::cast::{Library, Surface};

fn write(path: &Path, bytes: impl AsRef<[u8]>) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, bytes).unwrap();
}

/// Red above, and transparent blue below.
fn write_texture(path: &Path) {
    let image = RgbaImage::from_fn(16, 32, |_, y| Rgba(if y < 16 { [255, 0, 0, 255] } else { [0, 0, 255, 0] }));
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    DynamicImage::from(image).save(path).unwrap();
}

fn import(library: &Library, path: &Path) -> (Vec<String>, String) {
    let mut said = String::new();
    let names = library.import(path, &mut |line| said += &format!("{line}\n")).unwrap();
    (names, said)
}

#[test]
fn an_fbx_file_is_imported_in_metres_with_the_textures_beside_its_folder() {
    let (home, library) = empty_library();
    let path = home.path().join("Zoë Ann/Export/Zoë Ann.FBX");
    write(&path, fixtures::fbx(&["z_body", "z_head", "z_opacity"]));
    for file in ["z_body_color.tga", "Z_Head_Color.JPG", "z_opacity_color.png"] {
        write_texture(&home.path().join("Zoë Ann/Textures").join(file));
    }
    let (names, said) = import(&library, &path);
    assert_eq!(names, ["Zoë Ann"]);
    assert!(said.starts_with("imported Zoë Ann\n  it has no eye bones") && said.lines().count() == 2, "{said}");
    assert_eq!(fs::read_dir(&library.folder).unwrap().count(), 1);
    gltf::Gltf::from_slice(&library.bytes("Zoë Ann").unwrap()).unwrap();

    let character = library.load("Zoë Ann").unwrap();
    let looks: Vec<_> = character.parts.iter().map(|part| (part.material.surface, part.material.cutout)).collect();
    assert_eq!(looks, [(Surface::Cloth, false), (Surface::Skin, false), (Surface::Hair, true)]);
    for part in &character.parts {
        assert!((part.vertices[2].position[1] - HEIGHT_M).abs() < 1e-3);
        let image = &character.images[part.material.base_color_image.unwrap()];
        assert!(image.get_pixel(0, 0)[0] > 240 && image.get_pixel(0, 31)[2] > 240);
        assert_eq!(image.get_pixel(0, 31)[3] == 0, part.material.cutout);
    }
}

#[test]
fn missing_and_broken_textures_are_reported_and_done_without() {
    let (home, library) = empty_library();
    write(&home.path().join("Ann.fbx"), fixtures::fbx(&["a_body", "a_head", "a_opacity"]));
    write(&home.path().join("a_head_color.tga"), "not an image");
    let (_, said) = import(&library, &home.path().join("Ann.fbx"));
    for expected in
        ["`a_body_color.tga` is neither in", "`a_head_color.tga` is not a readable", "`a_opacity` is left out"]
    {
        assert!(said.contains(expected), "{said}");
    }
    let character = library.load("Ann").unwrap();
    assert!(character.parts.len() == 2 && character.images.is_empty());
}

#[test]
fn a_folder_is_imported_past_whatever_is_not_a_character() {
    let (home, mut library) = empty_library();
    let (folder, person) = (home.path().join("clone"), fixtures::fbx(&["body"]));
    for file in
        ["a/Ann.fbx", "a/Ann_facial.fbx", "b/Ann.fbx", "b/Male_Child_01.fbx", "b/Eve_facial.fbx", ".git/Old.fbx"]
    {
        write(&folder.join(file), &person);
    }
    write(&folder.join("Guest.glb"), edited_glb(|_| {}));
    write(&folder.join("walk.max.fbx"), FBX_CLIP);
    write(&folder.join("broken.fbx"), [0; 100]);
    write(&folder.join("README.md"), "Avatars");

    let (mut names, said) = import(&library, &folder);
    names.sort();
    assert_eq!(names, ["Ann", "Ann_facial", "Eve_facial", "Guest", "Male_Child_01"]);
    assert_eq!(library.imported(), names);
    library.use_imported().unwrap();
    assert_eq!(library.default_cast(), ["Ann", "Eve_facial", "Guest"]);
    for expected in ["walk.max.fbx`: it has no mesh", "broken.fbx`: it is not an FBX", "called `Ann` too"] {
        assert!(said.contains(expected), "{said}");
    }
    assert_eq!(said.matches("skipped").count(), 3, "{said}");
}

#[test]
fn a_failed_import_says_why_and_changes_nothing() {
    let (home, library) = empty_library();
    let refused = |file: &str| refusal(library.import(&home.path().join(file), &mut |_| {}));
    let taken = format!("{}.fbx", library.built_in()[0]);
    write(&home.path().join("clips/walk.fbx"), FBX_CLIP);
    write(&home.path().join("notes.txt"), "");
    write(&home.path().join(&taken), fixtures::fbx(&["body"]));
    assert!(refused("absent").contains("there is no file or folder"));
    assert!(refused("clips").contains("there is no character to import"));
    assert!(refused("clips/walk.fbx").contains("animation clip"));
    assert!(refused("notes.txt").contains("not an .fbx, .glb"));
    assert!(refused(&taken).contains("Rename the file"));
    assert!(!library.folder.exists());

    let path = home.path().join("Ann.glb");
    let whole = edited_glb(|_| {});
    write(&path, &whole);
    import(&library, &path);
    write(&path, &whole[..100]);
    assert!(refused("Ann.glb").contains("cut short"));
    assert_eq!(library.bytes("Ann").unwrap(), whole);
}

#[test]
fn the_default_cast_has_no_children_and_nobody_in_uniform() {
    let (home, mut library) = empty_library();
    write(&home.path().join("Female_Child_01.glb"), edited_glb(|_| {}));
    write(&home.path().join("Police_Male_01.glb"), edited_glb(|_| {}));
    import(&library, home.path());
    assert!(refusal(library.use_imported()).contains("no adult"));
    let mut expected = library.built_in();
    expected.retain(|name| !["coach", "factory-worker", "guide"].contains(&name.as_str()));
    assert!(!expected.is_empty() && expected.is_sorted());
    assert_eq!(library.default_cast(), expected);
}
