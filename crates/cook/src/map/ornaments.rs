//! Models that a map carries, and those that it stands about as ornaments.

use asset::{Blend, Color, Model, Ornament, Pack};
use bake::Triangle;
use glam::{Affine3A, Vec3};
use import::{File, MODEL_EXTENSIONS};

use super::{Plan, statement::Statement, things::find_model};
use crate::survey::{Job, Kind};
use crate::{Error, model};

/// How far the mesh that casts an ornament's baked shadow may stray, in metres.
const SHADOW_ERROR: f32 = 0.05;

/// `model FILE`: it is cooked as one in `models/` is, but into the map's own pack.
pub(super) fn carry(plan: &mut Plan, file: File) -> Result<(), Error> {
    if !MODEL_EXTENSIONS.contains(&file.extension().as_str()) {
        return Err(Error::new(&file.path, "it is not a model"));
    }
    let job = Job::new(Kind::Model, file)?;
    if plan.dish.pack.model(&job.name).is_some() {
        return Err(Error::new(&job.file.path, "the map already has a model of this name"));
    }
    let mut dish = crate::dish::Dish::new(plan.dish.kitchen, &job.file);
    model::cook(&mut dish, &job)?;
    plan.dish.pack.append(dish.serve()?).map_err(|error| Error::new(&job.file.path, error))
}

pub(super) fn add(plan: &mut Plan, statement: &mut Statement) -> Result<(), String> {
    let pose = statement.pose()?;
    let Statement { fields, subject, .. } = statement;
    let (pack, model) = find_model(plan, subject)?;
    let ornament = Ornament {
        model: &model.name,
        pose,
        scale: fields.number("scale", 0.01..=100.0)?.unwrap_or(1.0),
        paint: fields.color("paint")?.unwrap_or(Color::WHITE),
    };
    let (marker, shade) = (ornament.marker(), shade(pack, model, &ornament));
    plan.map.markers.push(marker);
    plan.lighting.shade.extend(shade);
    Ok(())
}

/// What it stops light with, standing at rest.
fn shade(pack: &Pack, model: &Model, ornament: &Ornament) -> Vec<Triangle> {
    let &Ornament { pose, scale, paint, .. } = ornament;
    let place =
        Affine3A::from_scale_rotation_translation(Vec3::splat(scale), pose.rotation, pose.position);
    let opaque = model.parts.iter().filter(|part| pack[part.material].blend == Blend::Opaque);
    let triangles = opaque.flat_map(|part| {
        let mesh = &pack[part.mesh_within(SHADOW_ERROR / scale)];
        mesh.triangles.iter().map(move |corners| {
            let corners = corners.map(|at| mesh.vertices[usize::from(at)]);
            let [a, b, c] = corners.map(|it| place.transform_point3(it.position.into()));
            Triangle {
                positions: [a, b, c],
                normals: [(b - a).cross(c - a).normalize_or(Vec3::Y); 3],
                albedo: corners[0].color.to_vec3() * paint.to_vec3(),
                emission: Vec3::ZERO,
                casts: true,
                receives: false,
                two_sided: pack[part.material].two_sided,
                tile: None,
            }
        })
    });
    triangles.collect()
}
