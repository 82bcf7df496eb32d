//! Gives a map's scenery to the baker, and its lightmaps to the scenery.

use std::collections::BTreeMap;

use asset::{Blend, Color, Format, Lamp, LightLayer, LightPatch, Map, Probes, TextureId};
use bake::{Atlas, Baked, Light, Placement, Settings, Triangle};
use geometry::{Mesh, Vertex};
use glam::{Vec3, Vec3Swizzles};
use image::RgbaImage;

use crate::piece::{self, Piece};
use crate::{Error, dish::Dish, fields::Fields, finish::Finish, texture};

const DENSITY: f32 = 8.0;
/// A mebibyte of a console's memory.
const TEXELS: u32 = 512 << 10;
const BOUNCES: u32 = 3;
/// Up to this many texels in all, lightmaps keep eight bits a colour.
const EXACT_TEXELS: usize = 256 << 10;
/// Metres between two probes, until there are too many or too few of them.
const PROBE_SPACING: f32 = 3.0;
const PROBES_ACROSS: [f32; 2] = [8.0, 24.0];
const PROBES_UP: u8 = 4;
/// How far around ground that wraps its copies shade it, in metres.
const WRAP_MARGIN: f32 = 24.0;

/// What the maker has asked for.
#[derive(Default)]
pub(super) struct Wishes {
    density: Option<f32>,
    texels: Option<u32>,
    bounces: Option<u32>,
    probes: Option<[u32; 3]>,
    /// Lamps by their indices, each with its layer's name.
    pub(super) switchable: BTreeMap<usize, String>,
    /// Likewise, but it is left out of the bake.
    pub(super) daylight: Option<(usize, String)>,
    /// What stops light, and is not drawn with the scenery.
    pub(super) shade: Vec<Triangle>,
}

impl Wishes {
    pub(super) fn read(&mut self, fields: &mut Fields) -> Result<(), String> {
        self.density = fields.number("density", 0.01..=64.0)?;
        self.texels = fields.whole("texels", 1024..=bake::limits::TEXELS as u32)?.map(|[it]| it);
        self.bounces = fields.whole("bounces", 0..=bake::limits::BOUNCES.into())?.map(|[it]| it);
        self.probes = fields.whole("probes", 0..=64)?;
        let fits =
            self.probes.is_none_or(|it| it.iter().product::<u32>() as usize <= Probes::LIMIT);
        fits.then_some(()).ok_or(format!("there are at most {} probes in all", Probes::LIMIT))
    }

    fn settings(&self, dish: &Dish, map: &Map, pieces: &[Piece]) -> Settings {
        let across = |half: f32| {
            (2.0 * half / PROBE_SPACING).clamp(PROBES_ACROSS[0], PROBES_ACROSS[1]) as u8
        };
        let [x, z] = piece::bounds(pieces).half().xz().to_array().map(across);
        Settings {
            texels_per_metre: self.density.unwrap_or(DENSITY),
            most_texels: self.texels.unwrap_or(TEXELS) as usize,
            bounces: self.bounces.unwrap_or(BOUNCES) as u8,
            quality: dish.kitchen.options.quality,
            probes: self.probes.map_or([x, PROBES_UP, z], |counts| counts.map(|it| it as u8)),
            ambient: map.ambient,
        }
    }

    /// Fills in the map's probes and layers, and returns the pieces with their lightmaps. `period`
    /// is that of ground that wraps.
    pub(super) fn bake(
        &self,
        dish: &mut Dish,
        map: &mut Map,
        pieces: Vec<Piece>,
        period: Option<f32>,
        progress: &(dyn Fn(f32) + Sync),
    ) -> Result<Vec<Piece>, Error> {
        map.light_layers.extend(self.daylight.clone().map(|(lamp, name)| LightLayer {
            name,
            lamp: lamp as u16,
            patches: Vec::new(),
            baked: Vec::new(),
        }));
        if pieces.is_empty() {
            return Ok(pieces);
        }
        let mut triangles: Vec<_> = pieces.iter().flat_map(for_baking).collect();
        triangles.extend(period.into_iter().flat_map(|period| surroundings(&pieces, period)));
        triangles.extend(&self.shade);
        let light = |(at, &lamp): (usize, &Lamp)| Light {
            lamp: if map.daylight() == Some(at) { lamp.colored(Color::BLACK) } else { lamp },
            switchable: self.switchable.contains_key(&at),
        };
        let lights: Vec<_> = map.lamps.iter().enumerate().map(light).collect();
        let mut settings = self.settings(dish, map, &pieces);
        let Baked { atlases, placements, layers, probes, .. } = loop {
            let bake = || bake::bake(&triangles, &lights, &settings, progress);
            match dish.kitchen.memo.try_get("bake", (&triangles, &lights, settings), bake) {
                Err(bake::Error::NoRoom { .. })
                    if self.texels.is_none() && settings.most_texels < bake::limits::TEXELS =>
                {
                    settings.most_texels *= 2;
                }
                baked => break baked.map_err(|error| dish.error(error))?,
            }
        };

        let lightmaps = store(dish, atlases)?;
        let switched = lightmaps.iter().filter(|_| !layers.is_empty());
        let pages: Vec<_> =
            switched.map(|&id| (dish.pack[id].width, dish.pack[id].level_rgba(0))).collect();
        let placed = |patch: LightPatch| LightPatch {
            lightmap: lightmaps[usize::from(patch.lightmap.0)],
            ..patch
        };
        let named = |bake::Layer { light, patches }| LightLayer {
            name: self.switchable[&light].clone(),
            lamp: light as u16,
            baked: patches.iter().flat_map(|patch| beneath(patch, &pages)).collect(),
            patches: patches.into_iter().map(placed).collect(),
        };
        map.light_layers.extend(layers.into_iter().map(named));
        map.probes = probes;
        let mut placements = placements.into_iter();
        Ok(pieces.iter().flat_map(|piece| lit(piece, &mut placements, &lightmaps)).collect())
    }
}

fn for_baking(Piece { finish, mesh, tile }: &Piece) -> impl Iterator<Item = Triangle> {
    mesh.triangles.iter().map(|&corners| {
        let corners = mesh.corners(corners);
        let color = corners.iter().map(|corner| corner.color.truncate()).sum::<Vec3>() / 3.0;
        Triangle {
            positions: corners.map(|corner| corner.position),
            normals: corners.map(|corner| corner.normal),
            albedo: (color * finish.tone).clamp(Vec3::ZERO, Vec3::ONE),
            emission: finish.emission * finish.tone,
            casts: finish.material.blend == Blend::Opaque,
            receives: finish.material.lit,
            two_sided: finish.material.two_sided,
            tile: *tile,
        }
    })
}

/// The near edges of a terrain's copies, which shade it as its own far edges would.
fn surroundings(pieces: &[Piece], period: f32) -> impl Iterator<Item = Triangle> {
    let ground = pieces.iter().filter(|piece| piece.tile.is_some()).flat_map(for_baking);
    let copies = ground.flat_map(move |triangle| {
        let steps =
            (-1..=1i8).flat_map(|x| (-1..=1i8).map(move |z| Vec3::new(x.into(), 0.0, z.into())));
        steps.filter(|step| *step != Vec3::ZERO).map(move |step| Triangle {
            positions: triangle.positions.map(|corner| corner + step * period),
            receives: false,
            ..triangle
        })
    });
    copies.filter(move |it| it.positions[0].xz().abs().max_element() < period / 2.0 + WRAP_MARGIN)
}

fn store(dish: &mut Dish, atlases: Vec<Atlas>) -> Result<Vec<TextureId>, Error> {
    let texels: usize = atlases.iter().map(|atlas| atlas.pixels.len() / 4).sum();
    let format = if texels <= EXACT_TEXELS { Format::Rgba8 } else { Format::Rgb565 };
    let encode = |Atlas { width, height, pixels }| {
        let image =
            RgbaImage::from_raw(width.into(), height.into(), pixels).expect("an atlas is whole");
        dish.lightmap(texture::encode(&[image], format, false))
    };
    atlases.into_iter().map(encode).collect()
}

/// One piece for each atlas that its triangles are in.
fn lit(
    piece: &Piece,
    placements: &mut impl Iterator<Item = Option<Placement>>,
    lightmaps: &[TextureId],
) -> Vec<Piece> {
    let mut groups = BTreeMap::<_, Vec<[Vertex; 3]>>::new();
    for (&corners, placement) in piece.mesh.triangles.iter().zip(placements) {
        let mut corners = piece.mesh.corners(corners);
        for (corner, uv) in corners.iter_mut().zip(placement.iter().flat_map(|it| it.uvs)) {
            corner.lightmap =
                (uv * asset::Vertex::WHOLE_LIGHTMAP).round() / asset::Vertex::WHOLE_LIGHTMAP;
        }
        groups
            .entry(placement.map(|it| lightmaps[usize::from(it.atlas)]))
            .or_default()
            .push(corners);
    }
    let with = |(lightmap, triangles)| {
        let material = asset::Material { lightmap, ..piece.finish.material };
        let finish = Finish { material, ..piece.finish.clone() };
        Piece { finish, mesh: Mesh::from_triangles(triangles), tile: piece.tile }
    };
    groups.into_iter().map(with).collect()
}

/// The red, green and blue that a patch lies on, from pages of RGBA with their widths.
fn beneath(patch: &LightPatch, pages: &[(u16, Vec<u8>)]) -> impl Iterator<Item = u8> {
    let (width, rgba) = &pages[usize::from(patch.lightmap.0)];
    let ([left, top], [across, down]) =
        (patch.corner.map(usize::from), patch.size.map(usize::from));
    let rows = rgba.chunks(usize::from(*width) * 4).skip(top).take(down);
    rows.flat_map(move |row| row.chunks(4).skip(left).take(across)).flat_map(|it| &it[..3]).copied()
}
