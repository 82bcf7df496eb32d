//! One small frame with every term of the equation, and the pack that it refers to.

use alloc::vec::Vec;
use core::f32::consts::{FRAC_PI_2, FRAC_PI_3, PI};

use asset::{
    Blend, Color, Format, Lamp, Material, MaterialId, Mesh, MeshId, Pack, Texture, TextureId,
    Vertex,
};
use glam::{Affine3A, Vec2, Vec3, vec2, vec3};

use crate::{DrawList, Fog, Lamps, Light, Lighting, Object, Quad, Rect, View};

const RED: Color = Color::rgb(200, 60, 50);
const GREEN: Color = Color::rgb(70, 190, 90);
const BLUE: Color = Color::rgb(60, 100, 220);
const YELLOW: Color = Color::rgb(230, 210, 80);
const GREY: Color = Color::rgb(140, 140, 140);
const QUARTERS: [Color; 4] = [RED, GREEN.with_alpha(170), BLUE.with_alpha(80), YELLOW];

const FLAT: Material = Material::PLAIN;
const LIT: Material = Material { lit: true, ..FLAT };

pub struct TestCard {
    pub pack: Pack,
    /// For a 4:3 screen.
    pub list: DrawList,
}

impl Default for TestCard {
    fn default() -> Self {
        let mut card = Self { pack: Pack::default(), list: DrawList::default() };
        card.list.begin(4.0 / 3.0);
        let textures =
            [Format::Cmpr, Format::Ia8, Format::Rgba8].map(|format| card.texture(format, true));
        card.surfaces(textures);
        card.lightmaps(textures);
        card.lights_and_fog();
        card.quads(textures);
        card
    }
}

impl TestCard {
    /// The left view: a wall of tiles, in rows of four.
    fn surfaces(&mut self, textures: [Option<TextureId>; 3]) {
        let [cmpr, _, rgba8] = textures;
        let clamped = self.texture(Format::Rgba8, false);
        let [once, twice, shrunk] =
            [1.0, 2.0, 24.0].map(|repeats| self.tile(repeats, [Color::WHITE; 4]));
        let colored = self.tile(1.0, QUARTERS);
        let cell = |column: u8, row: u8| {
            Affine3A::from_translation(vec3(
                1.1 * f32::from(column) - 1.65,
                2.2 - 1.1 * f32::from(row),
                -5.0,
            ))
        };
        let turned = |column, row, angle| cell(column, row) * Affine3A::from_rotation_y(angle);
        let behind =
            |column, row| Affine3A::from_translation(vec3(0.0, 0.0, -0.02)) * cell(column, row);
        let white = Color::WHITE;

        // Each format, at its first level and at its last; then repeating and clamping.
        for (column, texture) in (0..).zip(textures) {
            self.add(once, Material { texture, ..FLAT }, cell(column, 0), white);
            self.add(shrunk, Material { texture, ..FLAT }, cell(column, 1), white);
        }
        self.add(twice, Material { texture: rgba8, ..FLAT }, cell(3, 0), white);
        self.add(twice, Material { texture: clamped, ..FLAT }, cell(3, 1), white);
        // Vertex colours, tints, and the sun on surfaces that face it more and less.
        self.add(colored, FLAT, cell(0, 2), white);
        self.add(colored, Material { texture: cmpr, ..LIT }, cell(1, 2), YELLOW);
        let shaded = self.list.objects.len();
        self.add(once, Material { texture: cmpr, ..LIT }, turned(2, 2, 0.6), white);
        self.add(once, LIT, turned(3, 2, -0.9), GREEN);
        // Back faces, and a tile that is drawn second but hidden.
        self.add(once, FLAT, turned(0, 3, PI), RED);
        self.add(once, Material { two_sided: true, ..FLAT }, turned(1, 3, PI), BLUE);
        self.add(once, FLAT, cell(2, 3), GREEN);
        self.add(once, FLAT, behind(2, 3), RED);
        // What is drawn later shows through a cutout's holes, and over all of a blended tile.
        for (column, texture, blend) in
            [(0, cmpr, Blend::Cutout), (1, rgba8, Blend::Cutout), (2, rgba8, Blend::Alpha)]
        {
            self.add(once, Material { texture, blend, ..FLAT }, cell(column, 4), white);
            self.add(once, FLAT, behind(column, 4), GREY);
        }
        for (column, row, mesh, texture) in [(3, 3, colored, None), (3, 4, once, rgba8)] {
            self.add(once, FLAT, behind(column, row), GREY);
            let glass = Material { texture, blend: Blend::Alpha, ..LIT };
            self.add(mesh, glass, cell(column, row), white.with_alpha(200));
        }

        let direction = vec3(-0.5, -0.3, -0.8).normalize();
        self.list
            .lights
            .push(Light::baked(Lamp::Sun { direction, color: Color::rgb(130, 120, 100) }));
        let fog = Fog { color: RED, start: 0.0, end: 1.0 };
        self.end_view(area(0.0, 0.0, 320.0, 400.0), Color::rgb(40, 44, 56), fog);
        self.list.objects[shaded].lighting =
            Lighting { sun: 90, ..Lighting::open(Color::rgb(70, 30, 10)) };
    }

    /// A row in the right view: with and without a texture, and with and without a tint.
    fn lightmaps(&mut self, [cmpr, ..]: [Option<TextureId>; 3]) {
        let lightmap = self.texture(Format::Rgb565, false);
        let tile = self.tile(1.0, [GREY, Color::WHITE, GREY, Color::WHITE]);
        // Turned and off centre, so that it cannot be taken for the texture's coordinates.
        self.pack.meshes[usize::from(tile.0)].lightmap_uvs =
            [[30_000, 9000], [8000, 9000], [8000, 32_768], [30_000, 32_768]].into();
        let kinds = [(None, Color::WHITE), (None, YELLOW), (cmpr, Color::WHITE), (cmpr, GREY)];
        for (column, (texture, tint)) in (0u8..).zip(kinds) {
            let place =
                Affine3A::from_translation(vec3(1.1 * f32::from(column) - 1.65, -0.2, -5.0));
            self.add(tile, Material { texture, lightmap, lit: column > 1, ..FLAT }, place, tint);
        }
    }

    /// The right view: a floor that runs into fog and out of the view, and tiles under five of
    /// eight lights each.
    fn lights_and_fog(&mut self) {
        let tile = self.tile(1.0, [Color::WHITE; 4]);
        let fogged = |blend| Material { blend, fogged: true, ..FLAT };
        let wall = Affine3A::from_translation(vec3(0.0, 0.0, -300.0))
            * Affine3A::from_scale(Vec3::splat(900.0));
        let floor = Affine3A::from_translation(vec3(0.0, -12.0, -100.0))
            * Affine3A::from_rotation_x(-FRAC_PI_2)
            * Affine3A::from_scale(Vec3::splat(240.0));
        self.add(tile, FLAT, wall, BLUE);
        self.add(tile, fogged(Blend::Opaque), floor, GREEN);
        // A shadow, two centimetres above the floor.
        let shadow = Affine3A::from_translation(vec3(5.0, 0.02, 68.0))
            * floor
            * Affine3A::from_scale(Vec3::splat(0.05));
        self.add(tile, fogged(Blend::Alpha), shadow, Color::BLACK.with_alpha(120));

        for (number, color) in (0..8u8).zip(QUARTERS.into_iter().cycle()) {
            let centre =
                vec3(1.1 * f32::from(number % 4) - 1.65, 2.0 - 1.1 * f32::from(number / 4), -5.0);
            self.add(tile, LIT, Affine3A::from_translation(centre), GREY);
            let tile = self.list.objects.last_mut().expect("it was just added");
            tile.lighting.lamps = (0..Lamps::MOST as u8).map(|next| (number + next) % 8).collect();
            let (position, range) = (centre + vec3(-0.2, 0.1, 0.5), 3.0);
            let direction = vec3(0.5, -0.3, -1.0).normalize();
            let spot =
                |inner, outer| Lamp::Spot { position, direction, color, range, inner, outer };
            self.list.lights.push(Light::baked(match number {
                1 => spot(0.6, 0.5),
                7 => spot(1.0, 0.2),
                _ => Lamp::Point { position, color, range },
            }));
        }
        let fog = Fog { color: Color::rgb(220, 200, 210), start: 30.0, end: 120.0 };
        self.end_view(area(336.0, 24.0, 624.0, 400.0), Color::rgb(20, 20, 20), fog);
    }

    /// A row along the bottom, which overlaps the views.
    fn quads(&mut self, [cmpr, ia8, rgba8]: [Option<TextureId>; 3]) {
        let (whole, corner) = (area(0.0, 0.0, 1.0, 1.0), area(0.5, 0.0, 1.0, 0.5));
        let row = [
            (None, whole, YELLOW),
            (None, whole, RED.with_alpha(128)),
            (cmpr, whole, Color::WHITE),
            (ia8, whole, YELLOW),
            (rgba8, whole, Color::WHITE),
            (rgba8, corner, Color::WHITE),
        ];
        for (column, (texture, uv, color)) in (0u8..).zip(row) {
            let left = 20.0 + 102.0 * f32::from(column);
            self.list.quads.push(Quad {
                area: area(left, 380.0, left + 88.0, 468.0),
                texture,
                uv,
                color,
            });
        }
    }

    fn end_view(&mut self, area: Rect, ambient: Color, fog: Fog) {
        let list = &mut self.list;
        let before = list.views.last().map_or((0, 0), |view| (view.objects.end, view.lights.end));
        let (objects, lights) = (before.0..list.objects.len(), before.1..list.lights.len());
        list.objects[objects.clone()].iter_mut().for_each(|it| it.lighting.ambient = ambient);
        let (field_of_view, near, far) = (FRAC_PI_3, 0.25, 500.0);
        list.views.push(View {
            area,
            field_of_view,
            near,
            far,
            fog,
            objects,
            lights,
            ..View::default()
        });
    }

    fn add(&mut self, mesh: MeshId, material: Material, model_to_eye: Affine3A, tint: Color) {
        let materials = &mut self.pack.materials;
        let index = materials.iter().position(|known| *known == material).unwrap_or_else(|| {
            materials.push(material);
            materials.len() - 1
        });
        self.list
            .objects
            .push(Object { tint, ..Object::new(mesh, MaterialId(index as u16), model_to_eye) });
    }

    /// A square of one metre that faces +Z.
    fn tile(&mut self, repeats: f32, colors: [Color; 4]) -> MeshId {
        let corners = [Vec2::ZERO, Vec2::Y, Vec2::ONE, Vec2::X].into_iter().zip(colors);
        let vertices = corners.map(|(uv, color)| Vertex {
            position: [uv.x - 0.5, 0.5 - uv.y, 0.0],
            normal: [0, 0, 64],
            uv: (uv * repeats).into(),
            color,
        });
        self.pack.meshes.push(Mesh {
            vertices: vertices.collect(),
            triangles: [[0, 1, 2], [0, 2, 3]].into(),
            ..Mesh::default()
        });
        MeshId(self.pack.meshes.len() as u16 - 1)
    }

    /// Four coloured quarters, then a plain colour for each smaller level.
    fn texture(&mut self, format: Format, repeat: bool) -> Option<TextureId> {
        const SIDE: usize = 32;
        let levels = [QUARTERS, [GREY; 4], [Color::rgb(190, 90, 200); 4]];
        let mut data = Vec::new();
        for (level, colors) in levels.iter().enumerate() {
            let (width, height, _) = format.tile();
            let [across, down] = [width, height].map(|pixels| (SIDE >> level) / pixels);
            for tile in 0..across * down {
                let (column, row) = (tile % across, tile / across);
                data.extend(plain_tile(format, colors[row * 2 / down * 2 + column * 2 / across]));
            }
        }
        let (width, height, levels) = (SIDE as u16, SIDE as u16, levels.len() as u8);
        self.pack.textures.push(Texture { width, height, format, levels, repeat, data });
        Some(TextureId(self.pack.textures.len() as u16 - 1))
    }
}

fn plain_tile(format: Format, Color([red, green, blue, alpha]): Color) -> Vec<u8> {
    match format {
        Format::Cmpr => {
            let rgb565 =
                u16::from(red >> 3) << 11 | u16::from(green >> 2) << 5 | u16::from(blue >> 3);
            let [high, low] = rgb565.to_be_bytes();
            // With equal end colours, the last of the four choices is transparent.
            let row = if alpha < 128 { 0xFF } else { 0 };
            [high, low, high, low, row, row, row, row].repeat(4)
        }
        Format::Ia4 => [alpha & 0xF0 | green >> 4].repeat(32),
        Format::I8 => [green].repeat(32),
        Format::Rgb5a3 => [alpha >> 5 << 4 | red >> 4, green & 0xF0 | blue >> 4].repeat(16),
        Format::Ia8 => [alpha, green].repeat(16),
        Format::Rgb565 => [red & 0xF8 | green >> 5, (green & 0x1C) << 3 | blue >> 3].repeat(16),
        Format::Rgba8 => [[alpha, red].repeat(16), [green, blue].repeat(16)].concat(),
    }
}

fn area(left: f32, top: f32, right: f32, bottom: f32) -> Rect {
    Rect { min: vec2(left, top), max: vec2(right, bottom) }
}
