"""Renders sheets of generated characters off screen: `python -m tools.cast.preview FILE.glb ... -o PNG`."""

import argparse
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import moderngl
import numpy as np
from PIL import Image

from .arrays import UP, Array, unit, vec
from .gltf import Json
from .preview_model import Model, Pose

SURFACES = ["cloth", "skin", "hair", "eye"]
VERTEX_SHADER = """#version 330
uniform mat4 to_clip;
in vec3 position, normal, shade; in vec2 uv;
out vec3 v_position, v_normal, v_shade; out vec2 v_uv;
void main() {
    v_position = position; v_normal = normal; v_shade = shade; v_uv = uv;
    gl_Position = to_clip * vec4(position, 1);
}"""
FRAGMENT_SHADER = """#version 330
const int SKIN = 1, HAIR = 2, EYE = 3;
uniform sampler2D colour_map, normal_map;
uniform int surface; uniform vec3 eye, factor, key; uniform float roughness;
in vec3 v_position, v_normal, v_shade; in vec2 v_uv;
out vec4 pixel;
void main() {
    vec4 texel = texture(colour_map, v_uv);
    vec3 n = normalize(v_normal), bump = texture(normal_map, v_uv).xyz * 2 - 1;
    vec3 a = cross(dFdy(v_position), n), b = cross(n, dFdx(v_position));
    vec3 along_u = normalize(a * dFdx(v_uv).x + b * dFdy(v_uv).x + 1e-18);
    vec3 along_v = normalize(a * dFdx(v_uv).y + b * dFdy(v_uv).y + 1e-18);
    if (texel.a < 0.4 || (surface != HAIR && !gl_FrontFacing)) discard;
    n = normalize(along_u * bump.x - along_v * bump.y + n * bump.z);
    vec3 halfway = normalize(key + normalize(eye - v_position));
    float wrap = surface == SKIN ? 0.25 : surface >= HAIR ? 0.5 : 0.05;
    float diffuse = max((dot(n, key) + wrap) / (1 + wrap), 0);
    float power = 2 / pow(max(roughness, 0.2), 4) - 2;
    float gloss = 0.005 * (power + 2) * pow(max(dot(n, halfway), 0), power);
    float slant = dot(along_v, halfway);
    if (surface == HAIR) gloss = 0.06 * (1 - roughness) * texel.g * texel.g * exp(-50 * slant * slant);
    vec3 light = mix(vec3(0.27, 0.25, 0.23), vec3(0.45, 0.48, 0.53), n.y / 2 + 0.5);
    light += vec3(0.95, 0.9, 0.82) * diffuse;
    vec3 linear = (pow(texel.rgb, vec3(2.2)) * factor * light + gloss * diffuse) * v_shade;
    pixel = vec4(pow(linear / (1 + 0.15 * linear), vec3(1 / 2.2)), 1);
}"""


@dataclass(frozen=True)
class View:
    bearing_deg: float
    half_height: float
    aspect: float
    below_eyes: float
    pose: Pose


_PURSED = {"MouthCorner": (-8.0, 0.0, 5.0), "UpperLip": (0.0, 0.5, 4.0), "LowerLip": (0.0, 0.5, 5.0)}
_SMILE = {"MouthCorner": (6.0, 6.0, -4.0), "UpperLip": (0.0, 2.5, -1.0), "Cheek": (1.0, 4.0, 1.0)}
_FROWN = {"MouthCorner": (0.0, -4.0, 0.0), "InnerBrow": (-3.0, -4.0, 1.0), "OuterBrow": (0.0, -1.0, 0.0)}
VIEWS = {
    "open": View(12, 0.11, 0.8, 0.035, Pose(jaw_deg=12)),
    "pursed": View(35, 0.11, 0.8, 0.035, Pose(jaw_deg=3, shifts_mm=_PURSED)),
    "smile": View(0, 0.11, 0.8, 0.035, Pose(jaw_deg=1.5, shifts_mm=_SMILE)),
    "frown": View(0, 0.11, 0.8, 0.035, Pose(shifts_mm=_FROWN)),
    "blink": View(0, 0.11, 0.8, 0.035, Pose(blink=1)),
    "face": View(0, 0.17, 0.8, 0.025, Pose()),
    "profile": View(55, 0.19, 0.85, 0.04, Pose(blink=1)),
    "nape": View(150, 0.24, 0.8, 0.08, Pose()),
    "bust": View(-15, 0.45, 0.7, 0.27, Pose(head_turn_deg=-35)),
    "front": View(8, 1.0, 0.4, 0.78, Pose()),
    "back": View(172, 1.0, 0.4, 0.78, Pose()),
    "stride": View(-50, 1.0, 0.55, 0.78, Pose(stride=1)),
    "pointing": View(10, 0.45, 0.9, 0.27, Pose(head_turn_deg=-55, pointing=True)),
    "legs": View(35, 0.55, 0.6, 1.24, Pose()),
}


def _camera(model: Model, view: View) -> tuple[Array, Array]:
    """The eye's position and the matrix to clip space."""
    target = model.joints["LeftEye"] * vec(0, 1, 0.4) - UP * view.below_eyes
    bearing, distance = np.radians(view.bearing_deg), max(1, view.half_height * 3.2)
    back = unit(vec(np.sin(bearing), 0.05, np.cos(bearing)))
    right = unit(np.cross(UP, back))
    eye, axes = target + back * distance, np.array([right, np.cross(back, right), back])
    zoom, near, far = distance / view.half_height, distance * 0.4, distance + 2
    projection = np.diag([zoom / view.aspect, zoom, (near + far) / (near - far), 0])
    projection[2, 3], projection[3, 2] = 2 * near * far / (near - far), -1
    return eye, projection @ np.vstack([np.column_stack([axes, -axes @ eye]), vec(0, 0, 0, 1)])


class Renderer:
    def __init__(self) -> None:
        self._gl: Any = moderngl.create_context(330, standalone=True, backend="egl")
        self._gl.gc_mode = "auto"
        self._program = self._gl.program(vertex_shader=VERTEX_SHADER, fragment_shader=FRAGMENT_SHADER)

    def _set(self, **uniforms: object) -> None:
        for name, value in uniforms.items():
            self._program[name].value = tuple(value.ravel()) if isinstance(value, np.ndarray) else value

    def _draw(self, model: Model, primitive: Json, skinning: Array) -> None:
        material = model.json["materials"][primitive["material"]]
        pbr, bump = material["pbrMetallicRoughness"], material.get("normalTexture")
        flat = Image.new("RGBA", (1, 1), (128, 128, 255))
        images = [model.image(pbr["baseColorTexture"]), model.image(bump) if bump else flat]
        textures = [self._gl.texture(image.size, 4, image.tobytes()) for image in images]
        for slot, texture in enumerate(textures):
            texture.build_mipmaps()
            texture.use(slot)
        self._set(colour_map=0, normal_map=1, surface=SURFACES.index(material["extras"]["surface"]))
        self._set(factor=tuple(pbr["baseColorFactor"][:3]), roughness=pbr["roughnessFactor"])
        values = {name: model.array(index) for name, index in primitive["attributes"].items()}
        matrices = np.einsum("vk,vkij->vij", values["WEIGHTS_0"], skinning[values["JOINTS_0"]])
        position, normal = (
            np.einsum("vij,vj->vi", matrices[..., :3], values[n]) for n in ("POSITION", "NORMAL")
        )
        vertices = np.hstack(
            [position + matrices[..., 3], normal, values["COLOR_0"][:, :3], values["TEXCOORD_0"]]
        )
        buffer = self._gl.buffer(vertices[model.array(primitive["indices"]).ravel()].astype(np.float32))
        self._gl.vertex_array(
            self._program, [(buffer, "3f 3f 3f 2f", "position", "normal", "shade", "uv")]
        ).render()

    def render(self, model: Model, view: View, height: int) -> Image.Image:
        size = (int(height * view.aspect) * 2, height * 2)
        target = self._gl.simple_framebuffer(size)
        target.use()
        target.clear(0.5, 0.53, 0.57, 1)
        self._gl.enable_only(moderngl.DEPTH_TEST)
        eye, to_clip = _camera(model, view)
        key = view.bearing_deg - 35
        self._set(
            eye=eye, to_clip=to_clip.T, key=unit(vec(np.sin(np.radians(key)), 0.55, np.cos(np.radians(key))))
        )
        for primitive in model.primitives:
            self._draw(model, primitive, model.skinning(view.pose))
        return (
            Image.frombytes("RGB", size, target.read()).transpose(Image.Transpose.FLIP_TOP_BOTTOM).reduce(2)
        )


def main() -> None:
    parser = argparse.ArgumentParser(
        "python -m tools.cast.preview", description="Render generated characters."
    )
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE.glb")
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="FILE.png")
    parser.add_argument(
        "--views", nargs="+", choices=VIEWS, default=["face", "profile", "front", "back", "stride"]
    )
    parser.add_argument("--height", type=int, default=600, help="of one view, in pixels")
    parser.add_argument("--columns", type=int, default=1, help="characters side by side")
    arguments = parser.parse_args()
    renderer, views = Renderer(), [VIEWS[name] for name in arguments.views]
    strips = [
        np.hstack([np.asarray(renderer.render(model, view, arguments.height)) for view in views])
        for model in map(Model, arguments.files)
    ]
    strips += [np.zeros_like(strips[0])] * (-len(strips) % arguments.columns)
    rows = [np.hstack(strips[i : i + arguments.columns]) for i in range(0, len(strips), arguments.columns)]
    Image.fromarray(np.vstack(rows)).save(arguments.output)


if __name__ == "__main__":
    main()
