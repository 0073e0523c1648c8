// Written by bindings/generator from bindings/c/src/api. Do not edit.

#![allow(clippy::too_many_arguments, clippy::unnecessary_mut_passed, unused_unsafe)]

use std::ffi::c_char;

use crate::api::bodies::*;
use crate::api::casts::*;
use crate::api::contacts::*;
use crate::api::draw::*;
use crate::api::failure::*;
use crate::api::geometry::*;
use crate::api::loaded_map::*;
use crate::api::map_loader::*;
use crate::api::moves::*;
use crate::api::reports::*;
use crate::api::state::*;
use crate::api::terrain::*;
use crate::api::time::*;
use crate::boundary::{self, ListOutput, Output, guard};
use crate::error::{Code, Error};
use crate::objects::{self, Lock};
use crate::scalars::*;

impl From<BlockerKind> for u32 {
    fn from(value: BlockerKind) -> Self { value as Self }
}

impl TryFrom<u32> for BlockerKind {
    type Error = Box<Error>;
    #[inline]
    fn try_from(value: u32) -> Result<Self, Box<Error>> {
        match value {
            0 => Ok(Self::None),
            1 => Ok(Self::Body),
            2 => Ok(Self::Cell),
            3 => Ok(Self::Edge),
            _ => Err(Code::BadArgument.because(format_args!("{value} is no BlockerKind"))),
        }
    }
}

impl From<EventKind> for u32 {
    fn from(value: EventKind) -> Self { value as Self }
}

impl TryFrom<u32> for EventKind {
    type Error = Box<Error>;
    #[inline]
    fn try_from(value: u32) -> Result<Self, Box<Error>> {
        match value {
            0 => Ok(Self::Exit),
            1 => Ok(Self::Enter),
            _ => Err(Code::BadArgument.because(format_args!("{value} is no EventKind"))),
        }
    }
}

impl From<Mark> for u32 {
    fn from(value: Mark) -> Self { value as Self }
}

impl TryFrom<u32> for Mark {
    type Error = Box<Error>;
    #[inline]
    fn try_from(value: u32) -> Result<Self, Box<Error>> {
        match value {
            0 => Ok(Self::Cell),
            1 => Ok(Self::Body),
            2 => Ok(Self::Sensor),
            3 => Ok(Self::Moved),
            4 => Ok(Self::Target),
            5 => Ok(Self::Path),
            6 => Ok(Self::Blocker),
            7 => Ok(Self::Contact),
            8 => Ok(Self::OneWay),
            9 => Ok(Self::Attachment),
            _ => Err(Code::BadArgument.because(format_args!("{value} is no Mark"))),
        }
    }
}

impl From<Side> for u32 {
    fn from(value: Side) -> Self { value as Self }
}

impl TryFrom<u32> for Side {
    type Error = Box<Error>;
    #[inline]
    fn try_from(value: u32) -> Result<Self, Box<Error>> {
        match value {
            0 => Ok(Self::None),
            1 => Ok(Self::NegX),
            2 => Ok(Self::PosX),
            4 => Ok(Self::NegY),
            8 => Ok(Self::PosY),
            _ => Err(Code::BadArgument.because(format_args!("{value} is no Side"))),
        }
    }
}

impl From<LayerKind> for u32 {
    fn from(value: LayerKind) -> Self { value as Self }
}

impl TryFrom<u32> for LayerKind {
    type Error = Box<Error>;
    #[inline]
    fn try_from(value: u32) -> Result<Self, Box<Error>> {
        match value {
            0 => Ok(Self::Tiles),
            1 => Ok(Self::Values),
            2 => Ok(Self::Objects),
            _ => Err(Code::BadArgument.because(format_args!("{value} is no LayerKind"))),
        }
    }
}

impl From<ObjectShape> for u32 {
    fn from(value: ObjectShape) -> Self { value as Self }
}

impl TryFrom<u32> for ObjectShape {
    type Error = Box<Error>;
    #[inline]
    fn try_from(value: u32) -> Result<Self, Box<Error>> {
        match value {
            0 => Ok(Self::Rectangle),
            1 => Ok(Self::RotatedRectangle),
            2 => Ok(Self::Point),
            3 => Ok(Self::Ellipse),
            4 => Ok(Self::Capsule),
            5 => Ok(Self::Polygon),
            6 => Ok(Self::Polyline),
            7 => Ok(Self::Text),
            _ => Err(Code::BadArgument.because(format_args!("{value} is no ObjectShape"))),
        }
    }
}

impl From<Response> for u32 {
    fn from(value: Response) -> Self { value as Self }
}

impl TryFrom<u32> for Response {
    type Error = Box<Error>;
    #[inline]
    fn try_from(value: u32) -> Result<Self, Box<Error>> {
        match value {
            0 => Ok(Self::Slide),
            1 => Ok(Self::Stop),
            2 => Ok(Self::AllOrNothing),
            3 => Ok(Self::Bounce),
            _ => Err(Code::BadArgument.because(format_args!("{value} is no Response"))),
        }
    }
}

impl From<MovePath> for u32 {
    fn from(value: MovePath) -> Self { value as Self }
}

impl TryFrom<u32> for MovePath {
    type Error = Box<Error>;
    #[inline]
    fn try_from(value: u32) -> Result<Self, Box<Error>> {
        match value {
            0 => Ok(Self::Line),
            1 => Ok(Self::Axes),
            _ => Err(Code::BadArgument.because(format_args!("{value} is no MovePath"))),
        }
    }
}

impl From<Crush> for u32 {
    fn from(value: Crush) -> Self { value as Self }
}

impl TryFrom<u32> for Crush {
    type Error = Box<Error>;
    #[inline]
    fn try_from(value: u32) -> Result<Self, Box<Error>> {
        match value {
            0 => Ok(Self::Auto),
            1 => Ok(Self::Always),
            2 => Ok(Self::Never),
            _ => Err(Code::BadArgument.because(format_args!("{value} is no Crush"))),
        }
    }
}

impl From<MoveStatus> for u32 {
    fn from(value: MoveStatus) -> Self { value as Self }
}

impl TryFrom<u32> for MoveStatus {
    type Error = Box<Error>;
    #[inline]
    fn try_from(value: u32) -> Result<Self, Box<Error>> {
        match value {
            0 => Ok(Self::Free),
            1 => Ok(Self::Slid),
            2 => Ok(Self::Blocked),
            _ => Err(Code::BadArgument.because(format_args!("{value} is no MoveStatus"))),
        }
    }
}

impl From<MoveEffect> for u32 {
    fn from(value: MoveEffect) -> Self { value as Self }
}

impl TryFrom<u32> for MoveEffect {
    type Error = Box<Error>;
    #[inline]
    fn try_from(value: u32) -> Result<Self, Box<Error>> {
        match value {
            0 => Ok(Self::Pushed),
            1 => Ok(Self::Pinned),
            2 => Ok(Self::Crushed),
            3 => Ok(Self::Carried),
            _ => Err(Code::BadArgument.because(format_args!("{value} is no MoveEffect"))),
        }
    }
}

impl From<Axis> for u32 {
    fn from(value: Axis) -> Self { value as Self }
}

impl TryFrom<u32> for Axis {
    type Error = Box<Error>;
    #[inline]
    fn try_from(value: u32) -> Result<Self, Box<Error>> {
        match value {
            0 => Ok(Self::X),
            1 => Ok(Self::Y),
            _ => Err(Code::BadArgument.because(format_args!("{value} is no Axis"))),
        }
    }
}

impl From<Outside> for u32 {
    fn from(value: Outside) -> Self { value as Self }
}

impl TryFrom<u32> for Outside {
    type Error = Box<Error>;
    #[inline]
    fn try_from(value: u32) -> Result<Self, Box<Error>> {
        match value {
            0 => Ok(Self::Open),
            1 => Ok(Self::Solid),
            _ => Err(Code::BadArgument.because(format_args!("{value} is no Outside"))),
        }
    }
}

// The layouts that TypeScript relies on.
#[cfg(target_family = "wasm")]
const _: () = {
    assert!(size_of::<Filter>() == 16 && std::mem::offset_of!(Filter, from_default) == 12);
    assert!(size_of::<Shape>() == 72 && std::mem::offset_of!(Shape, corners) == 4);
    assert!(size_of::<BodyOptions>() == 128 && std::mem::offset_of!(BodyOptions, shape) == 52);
    assert!(size_of::<Probe>() == 104 && std::mem::offset_of!(Probe, shape) == 28);
    assert!(size_of::<Rect>() == 16 && std::mem::offset_of!(Rect, h) == 12);
    assert!(size_of::<Vector>() == 8 && std::mem::offset_of!(Vector, y) == 4);
    assert!(size_of::<Shot>() == 32 && std::mem::offset_of!(Shot, except) == 24);
    assert!(size_of::<Cell>() == 8 && std::mem::offset_of!(Cell, row) == 4);
    assert!(size_of::<Blocker>() == 24 && std::mem::offset_of!(Blocker, cell) == 16);
    assert!(size_of::<Fraction>() == 16 && std::mem::offset_of!(Fraction, denominator) == 8);
    assert!(size_of::<RayHit>() == 64 && std::mem::offset_of!(RayHit, fraction) == 48);
    assert!(size_of::<SensorEvent>() == 40 && std::mem::offset_of!(SensorEvent, body) == 32);
    assert!(size_of::<DebugLine>() == 20 && std::mem::offset_of!(DebugLine, mark) == 16);
    assert!(size_of::<PlacedShape>() == 88 && std::mem::offset_of!(PlacedShape, shape) == 16);
    assert!(size_of::<Angle>() == 8 && std::mem::offset_of!(Angle, per_turn) == 4);
    assert!(size_of::<MapObject>() == 36 && std::mem::offset_of!(MapObject, shape) == 32);
    assert!(size_of::<MapTile>() == 44 && std::mem::offset_of!(MapTile, flipped_diagonally) == 40);
    assert!(size_of::<Climb>() == 16 && std::mem::offset_of!(Climb, step) == 12);
    assert!(size_of::<MoveOptions>() == 60 && std::mem::offset_of!(MoveOptions, from_default) == 56);
    assert!(size_of::<Intent>() == 24 && std::mem::offset_of!(Intent, options) == 20);
    assert!(size_of::<Moved>() == 24 && std::mem::offset_of!(Moved, hit_count) == 20);
    assert!(size_of::<Hit>() == 48 && std::mem::offset_of!(Hit, point) == 40);
    assert!(size_of::<Report>() == 64 && std::mem::offset_of!(Report, ground_normal) == 56);
    assert!(size_of::<Halves>() == 8 && std::mem::offset_of!(Halves, high) == 4);
    assert!(size_of::<Material>() == 92 && std::mem::offset_of!(Material, from_default) == 88);
    assert!(size_of::<Tile>() == 100 && std::mem::offset_of!(Tile, material) == 8);
    assert!(size_of::<TerrainGrid>() == 28 && std::mem::offset_of!(TerrainGrid, outside) == 24);
    assert!(size_of::<Travel>() == 8 && std::mem::offset_of!(Travel, high) == 4);
};

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_failure_message(results: *mut u8, capacity: u32, count: *mut u32) -> Code {
    guard(move || unsafe {
        let results = ListOutput::new(results, capacity, count)?;
        let value = Failure::message()?;
        results.fill_text(value.as_str())?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_failure_blocker(result: *mut Blocker) -> Code {
    guard(move || unsafe {
        let result = Output::new(result)?;
        let value = Failure::blocker()?;
        result.set(value);
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_vector_length(vector_x: i32, vector_y: i32, result: *mut u32) -> Code {
    guard(move || unsafe {
        let result = Output::new(result)?;
        let value = Vector::length(Vector { x: vector_x, y: vector_y })?;
        result.set(value);
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_vector_with_length(vector_x: i32, vector_y: i32, length: i32, result: *mut Vector) -> Code {
    guard(move || unsafe {
        let result = Output::new(result)?;
        let value = Vector::with_length(Vector { x: vector_x, y: vector_y }, length)?;
        result.set(value);
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_shape_polygon(corners: *const Vector, corners_count: u32, result: *mut Shape) -> Code {
    guard(move || unsafe {
        let result = Output::new(result)?;
        let value = Shape::polygon(boundary::slice(corners, corners_count)?)?;
        result.set(value);
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_shape_enclose(corners: *const Vector, corners_count: u32, result: *mut PlacedShape) -> Code {
    guard(move || unsafe {
        let result = Output::new(result)?;
        let value = Shape::enclose(boundary::slice(corners, corners_count)?)?;
        result.set(value);
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_shape_turned(shape: *const Shape, rect: *const Rect, angle: *const Angle, result: *mut PlacedShape) -> Code {
    guard(move || unsafe {
        let result = Output::new(result)?;
        let value = Shape::turned(&boundary::value(shape)?, &boundary::value(rect)?, &boundary::value(angle)?)?;
        result.set(value);
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_angle_of(vector_x: i32, vector_y: i32, per_turn: u32, result: *mut Angle) -> Code {
    guard(move || unsafe {
        let result = Output::new(result)?;
        let value = Angle::of(Vector { x: vector_x, y: vector_y }, per_turn)?;
        result.set(value);
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_angle_to_vector(angle: *const Angle, length: i32, result: *mut Vector) -> Code {
    guard(move || unsafe {
        let result = Output::new(result)?;
        let value = Angle::to_vector(&boundary::value(angle)?, length)?;
        result.set(value);
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_outline_split(corners: *const Vector, corners_count: u32, results: *mut PlacedShape, capacity: u32, count: *mut u32) -> Code {
    guard(move || unsafe {
        let results = ListOutput::new(results, capacity, count)?;
        Outline::split(boundary::slice(corners, corners_count)?, results)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_outline_hull(corners: *const Vector, corners_count: u32, results: *mut Vector, capacity: u32, count: *mut u32) -> Code {
    guard(move || unsafe {
        let results = ListOutput::new(results, capacity, count)?;
        Outline::hull(boundary::slice(corners, corners_count)?, results)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_outline_sector(center_x: i32, center_y: i32, radius: u32, start: *const Angle, finish: *const Angle, results: *mut Vector, capacity: u32, count: *mut u32) -> Code {
    guard(move || unsafe {
        let results = ListOutput::new(results, capacity, count)?;
        Outline::sector(Vector { x: center_x, y: center_y }, radius, &boundary::value(start)?, &boundary::value(finish)?, results)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_outline_rotated_box(center_x: i32, center_y: i32, half_x: i32, half_y: i32, angle: *const Angle, results: *mut Vector, capacity: u32, count: *mut u32) -> Code {
    guard(move || unsafe {
        let results = ListOutput::new(results, capacity, count)?;
        Outline::rotated_box(Vector { x: center_x, y: center_y }, Vector { x: half_x, y: half_y }, &boundary::value(angle)?, results)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_outline_overlaps(first: *const Vector, first_count: u32, second: *const Vector, second_count: u32, result: *mut bool) -> Code {
    guard(move || unsafe {
        let result = Output::new(result)?;
        let value = Outline::overlaps(boundary::slice(first, first_count)?, boundary::slice(second, second_count)?)?;
        result.set(value);
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_scale_to_units(pixels: f32, units_per_pixel: u32, result: *mut i32) -> Code {
    guard(move || unsafe {
        let result = Output::new(result)?;
        let value = Scale::to_units(pixels, units_per_pixel)?;
        result.set(value);
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_scale_to_pixels(units: i32, units_per_pixel: u32, result: *mut f32) -> Code {
    guard(move || unsafe {
        let result = Output::new(result)?;
        let value = Scale::to_pixels(units, units_per_pixel)?;
        result.set(value);
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn flush2d_loaded_map_free(handle: u32) -> Code {
    guard(|| objects::remove::<LoadedMap>(handle))
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_loaded_map_create_world(loaded_map: u32, result: *mut u32) -> Code {
    guard(move || unsafe {
        let result = Output::new(result)?;
        let value = LoadedMap::create_world(Lock::new(loaded_map)?.get()?)?;
        result.set(objects::insert(value)?);
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_loaded_map_notes(loaded_map: u32, results: *mut u8, capacity: u32, count: *mut u32) -> Code {
    guard(move || unsafe {
        let results = ListOutput::new(results, capacity, count)?;
        let value = LoadedMap::notes(Lock::new(loaded_map)?.get()?)?;
        results.fill_text(value.as_str())?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_loaded_map_cell_size(loaded_map: u32, result: *mut Vector) -> Code {
    guard(move || unsafe {
        let result = Output::new(result)?;
        let value = LoadedMap::cell_size(Lock::new(loaded_map)?.get()?)?;
        result.set(value);
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_loaded_map_size_in_cells(loaded_map: u32, result: *mut Vector, found: *mut bool) -> Code {
    guard(move || unsafe {
        let result = Output::new(result)?;
        let found = Output::new(found)?;
        let value = LoadedMap::size_in_cells(Lock::new(loaded_map)?.get()?)?;
        found.set(value.is_some());
        if let Some(value) = value { result.set(value); }
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_loaded_map_level(loaded_map: u32, results: *mut u8, capacity: u32, count: *mut u32, found: *mut bool) -> Code {
    guard(move || unsafe {
        let results = ListOutput::new(results, capacity, count)?;
        let found = Output::new(found)?;
        let value = LoadedMap::level(Lock::new(loaded_map)?.get()?)?;
        found.set(value.is_some());
        if let Some(value) = value { results.fill_text(value.as_str())?; }
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_loaded_map_levels(loaded_map: u32, results: *mut u8, capacity: u32, count: *mut u32) -> Code {
    guard(move || unsafe {
        let results = ListOutput::new(results, capacity, count)?;
        let value = LoadedMap::levels(Lock::new(loaded_map)?.get()?)?;
        results.fill_text(value.as_str())?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_loaded_map_world_offset(loaded_map: u32, result: *mut Vector) -> Code {
    guard(move || unsafe {
        let result = Output::new(result)?;
        let value = LoadedMap::world_offset(Lock::new(loaded_map)?.get()?)?;
        result.set(value);
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_loaded_map_property(loaded_map: u32, name: *const c_char, results: *mut u8, capacity: u32, count: *mut u32, found: *mut bool) -> Code {
    guard(move || unsafe {
        let results = ListOutput::new(results, capacity, count)?;
        let found = Output::new(found)?;
        let value = LoadedMap::property(Lock::new(loaded_map)?.get()?, boundary::text(name)?)?;
        found.set(value.is_some());
        if let Some(value) = value { results.fill_text(value.as_str())?; }
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_loaded_map_property_names(loaded_map: u32, results: *mut u8, capacity: u32, count: *mut u32) -> Code {
    guard(move || unsafe {
        let results = ListOutput::new(results, capacity, count)?;
        let value = LoadedMap::property_names(Lock::new(loaded_map)?.get()?)?;
        results.fill_text(value.as_str())?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_loaded_map_flag(loaded_map: u32, name: *const c_char, result: *mut bool, found: *mut bool) -> Code {
    guard(move || unsafe {
        let result = Output::new(result)?;
        let found = Output::new(found)?;
        let value = LoadedMap::flag(Lock::new(loaded_map)?.get()?, boundary::text(name)?)?;
        found.set(value.is_some());
        if let Some(value) = value { result.set(value); }
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_loaded_map_layers(loaded_map: u32, results: *mut u8, capacity: u32, count: *mut u32) -> Code {
    guard(move || unsafe {
        let results = ListOutput::new(results, capacity, count)?;
        let value = LoadedMap::layers(Lock::new(loaded_map)?.get()?)?;
        results.fill_text(value.as_str())?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_loaded_map_layer_name(loaded_map: u32, layer: Index, results: *mut u8, capacity: u32, count: *mut u32) -> Code {
    guard(move || unsafe {
        let results = ListOutput::new(results, capacity, count)?;
        let value = LoadedMap::layer_name(Lock::new(loaded_map)?.get()?, layer)?;
        results.fill_text(value.as_str())?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_loaded_map_layer_kind(loaded_map: u32, layer: Index, result: *mut Enum<LayerKind>) -> Code {
    guard(move || unsafe {
        let result = Output::new(result)?;
        let value = LoadedMap::layer_kind(Lock::new(loaded_map)?.get()?, layer)?;
        result.set(value);
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_loaded_map_layer_first_cell(loaded_map: u32, layer: Index, result: *mut Rect) -> Code {
    guard(move || unsafe {
        let result = Output::new(result)?;
        let value = LoadedMap::layer_first_cell(Lock::new(loaded_map)?.get()?, layer)?;
        result.set(value);
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_loaded_map_layer_missing_tileset(loaded_map: u32, layer: Index, results: *mut u8, capacity: u32, count: *mut u32, found: *mut bool) -> Code {
    guard(move || unsafe {
        let results = ListOutput::new(results, capacity, count)?;
        let found = Output::new(found)?;
        let value = LoadedMap::layer_missing_tileset(Lock::new(loaded_map)?.get()?, layer)?;
        found.set(value.is_some());
        if let Some(value) = value { results.fill_text(value.as_str())?; }
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_loaded_map_layer_property_names(loaded_map: u32, layer: Index, results: *mut u8, capacity: u32, count: *mut u32) -> Code {
    guard(move || unsafe {
        let results = ListOutput::new(results, capacity, count)?;
        let value = LoadedMap::layer_property_names(Lock::new(loaded_map)?.get()?, layer)?;
        results.fill_text(value.as_str())?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_loaded_map_layer_flag(loaded_map: u32, layer: Index, name: *const c_char, result: *mut bool, found: *mut bool) -> Code {
    guard(move || unsafe {
        let result = Output::new(result)?;
        let found = Output::new(found)?;
        let value = LoadedMap::layer_flag(Lock::new(loaded_map)?.get()?, layer, boundary::text(name)?)?;
        found.set(value.is_some());
        if let Some(value) = value { result.set(value); }
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_loaded_map_layer_property(loaded_map: u32, layer: Index, name: *const c_char, results: *mut u8, capacity: u32, count: *mut u32, found: *mut bool) -> Code {
    guard(move || unsafe {
        let results = ListOutput::new(results, capacity, count)?;
        let found = Output::new(found)?;
        let value = LoadedMap::layer_property(Lock::new(loaded_map)?.get()?, layer, boundary::text(name)?)?;
        found.set(value.is_some());
        if let Some(value) = value { results.fill_text(value.as_str())?; }
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_loaded_map_tiles(loaded_map: u32, layer: Index, results: *mut MapTile, capacity: u32, count: *mut u32) -> Code {
    guard(move || unsafe {
        let results = ListOutput::new(results, capacity, count)?;
        LoadedMap::tiles(Lock::new(loaded_map)?.get()?, layer, results)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_loaded_map_tile_class(loaded_map: u32, layer: Index, id: u32, results: *mut u8, capacity: u32, count: *mut u32) -> Code {
    guard(move || unsafe {
        let results = ListOutput::new(results, capacity, count)?;
        let value = LoadedMap::tile_class(Lock::new(loaded_map)?.get()?, layer, id)?;
        results.fill_text(value.as_str())?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_loaded_map_tile_tileset(loaded_map: u32, layer: Index, id: u32, results: *mut u8, capacity: u32, count: *mut u32) -> Code {
    guard(move || unsafe {
        let results = ListOutput::new(results, capacity, count)?;
        let value = LoadedMap::tile_tileset(Lock::new(loaded_map)?.get()?, layer, id)?;
        results.fill_text(value.as_str())?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_loaded_map_tile_property(loaded_map: u32, layer: Index, id: u32, name: *const c_char, results: *mut u8, capacity: u32, count: *mut u32, found: *mut bool) -> Code {
    guard(move || unsafe {
        let results = ListOutput::new(results, capacity, count)?;
        let found = Output::new(found)?;
        let value = LoadedMap::tile_property(Lock::new(loaded_map)?.get()?, layer, id, boundary::text(name)?)?;
        found.set(value.is_some());
        if let Some(value) = value { results.fill_text(value.as_str())?; }
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_loaded_map_tile_property_names(loaded_map: u32, layer: Index, id: u32, results: *mut u8, capacity: u32, count: *mut u32) -> Code {
    guard(move || unsafe {
        let results = ListOutput::new(results, capacity, count)?;
        let value = LoadedMap::tile_property_names(Lock::new(loaded_map)?.get()?, layer, id)?;
        results.fill_text(value.as_str())?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_loaded_map_tile_flag(loaded_map: u32, layer: Index, id: u32, name: *const c_char, result: *mut bool, found: *mut bool) -> Code {
    guard(move || unsafe {
        let result = Output::new(result)?;
        let found = Output::new(found)?;
        let value = LoadedMap::tile_flag(Lock::new(loaded_map)?.get()?, layer, id, boundary::text(name)?)?;
        found.set(value.is_some());
        if let Some(value) = value { result.set(value); }
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_loaded_map_objects(loaded_map: u32, name: *const c_char, results: *mut MapObject, capacity: u32, count: *mut u32) -> Code {
    guard(move || unsafe {
        let results = ListOutput::new(results, capacity, count)?;
        LoadedMap::objects(Lock::new(loaded_map)?.get()?, (!name.is_null()).then(|| boundary::text(name)).transpose()?, results)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_loaded_map_object_name(loaded_map: u32, index: Index, results: *mut u8, capacity: u32, count: *mut u32) -> Code {
    guard(move || unsafe {
        let results = ListOutput::new(results, capacity, count)?;
        let value = LoadedMap::object_name(Lock::new(loaded_map)?.get()?, index)?;
        results.fill_text(value.as_str())?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_loaded_map_object_class(loaded_map: u32, index: Index, results: *mut u8, capacity: u32, count: *mut u32) -> Code {
    guard(move || unsafe {
        let results = ListOutput::new(results, capacity, count)?;
        let value = LoadedMap::object_class(Lock::new(loaded_map)?.get()?, index)?;
        results.fill_text(value.as_str())?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_loaded_map_object_property(loaded_map: u32, index: Index, name: *const c_char, results: *mut u8, capacity: u32, count: *mut u32, found: *mut bool) -> Code {
    guard(move || unsafe {
        let results = ListOutput::new(results, capacity, count)?;
        let found = Output::new(found)?;
        let value = LoadedMap::object_property(Lock::new(loaded_map)?.get()?, index, boundary::text(name)?)?;
        found.set(value.is_some());
        if let Some(value) = value { results.fill_text(value.as_str())?; }
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_loaded_map_object_property_names(loaded_map: u32, index: Index, results: *mut u8, capacity: u32, count: *mut u32) -> Code {
    guard(move || unsafe {
        let results = ListOutput::new(results, capacity, count)?;
        let value = LoadedMap::object_property_names(Lock::new(loaded_map)?.get()?, index)?;
        results.fill_text(value.as_str())?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_loaded_map_object_flag(loaded_map: u32, index: Index, name: *const c_char, result: *mut bool, found: *mut bool) -> Code {
    guard(move || unsafe {
        let result = Output::new(result)?;
        let found = Output::new(found)?;
        let value = LoadedMap::object_flag(Lock::new(loaded_map)?.get()?, index, boundary::text(name)?)?;
        found.set(value.is_some());
        if let Some(value) = value { result.set(value); }
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_loaded_map_object_points(loaded_map: u32, index: Index, name: *const c_char, results: *mut Vector, capacity: u32, count: *mut u32) -> Code {
    guard(move || unsafe {
        let results = ListOutput::new(results, capacity, count)?;
        LoadedMap::object_points(Lock::new(loaded_map)?.get()?, index, boundary::text(name)?, results)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn flush2d_map_loader_free(handle: u32) -> Code {
    guard(|| objects::remove::<MapLoader>(handle))
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_map_loader_new(units_per_pixel: u32, result: *mut u32) -> Code {
    guard(move || unsafe {
        let result = Output::new(result)?;
        let value = MapLoader::new(units_per_pixel)?;
        result.set(objects::insert(value)?);
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_map_loader_add_file(map_loader: u32, path: *const c_char, bytes: *const u8, bytes_count: u32) -> Code {
    guard(move || unsafe {
        MapLoader::add_file(Lock::new(map_loader)?.get()?, boundary::text(path)?, boundary::slice(bytes, bytes_count)?)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_map_loader_set_grid_cell(map_loader: u32, pixels_x: i32, pixels_y: i32) -> Code {
    guard(move || unsafe {
        MapLoader::set_grid_cell(Lock::new(map_loader)?.get()?, Vector { x: pixels_x, y: pixels_y })?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_map_loader_set_level(map_loader: u32, name: *const c_char) -> Code {
    guard(move || unsafe {
        MapLoader::set_level(Lock::new(map_loader)?.get()?, boundary::text(name)?)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_map_loader_set_whole_world(map_loader: u32) -> Code {
    guard(move || unsafe {
        MapLoader::set_whole_world(Lock::new(map_loader)?.get()?)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_map_loader_set_project(map_loader: u32, path: *const c_char) -> Code {
    guard(move || unsafe {
        MapLoader::set_project(Lock::new(map_loader)?.get()?, boundary::text(path)?)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_map_loader_select_layer(map_loader: u32, name: *const c_char) -> Code {
    guard(move || unsafe {
        MapLoader::select_layer(Lock::new(map_loader)?.get()?, boundary::text(name)?)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_map_loader_select_property(map_loader: u32, name: *const c_char) -> Code {
    guard(move || unsafe {
        MapLoader::select_property(Lock::new(map_loader)?.get()?, boundary::text(name)?)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_map_loader_select_ids(map_loader: u32, first: u32, last: u32) -> Code {
    guard(move || unsafe {
        MapLoader::select_ids(Lock::new(map_loader)?.get()?, first, last)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_map_loader_select_key(map_loader: u32, key: *const c_char, material: *const Material) -> Code {
    guard(move || unsafe {
        MapLoader::select_key(Lock::new(map_loader)?.get()?, boundary::text(key)?, &boundary::value(material)?)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_map_loader_select_legend(map_loader: u32, text: *const c_char) -> Code {
    guard(move || unsafe {
        MapLoader::select_legend(Lock::new(map_loader)?.get()?, boundary::text(text)?)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_map_loader_select_shapes(map_loader: u32, only: u8) -> Code {
    guard(move || unsafe {
        MapLoader::select_shapes(Lock::new(map_loader)?.get()?, only != 0)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_map_loader_select_whole_cells(map_loader: u32) -> Code {
    guard(move || unsafe {
        MapLoader::select_whole_cells(Lock::new(map_loader)?.get()?)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_map_loader_read(map_loader: u32, path: *const c_char, bytes: *const u8, bytes_count: u32, result: *mut u32) -> Code {
    guard(move || unsafe {
        let result = Output::new(result)?;
        let value = MapLoader::read(Lock::new(map_loader)?.get()?, boundary::text(path)?, boundary::slice(bytes, bytes_count)?)?;
        result.set(objects::insert(value)?);
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn flush2d_world_free(handle: u32) -> Code {
    guard(|| objects::remove::<World>(handle))
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_world_spawn(world: u32, rect: *const Rect, options: *const BodyOptions, result: *mut BodyId) -> Code {
    guard(move || unsafe {
        let result = Output::new(result)?;
        let value = World::spawn(Lock::new(world)?.get()?, &boundary::value(rect)?, boundary::optional(options).as_ref())?;
        result.set(value);
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_world_remove(world: u32, body: BodyId) -> Code {
    guard(move || unsafe {
        World::remove(Lock::new(world)?.get()?, body)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_world_contains(world: u32, body: BodyId, result: *mut bool) -> Code {
    guard(move || unsafe {
        let result = Output::new(result)?;
        let value = World::contains(Lock::new(world)?.get()?, body)?;
        result.set(value);
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_world_name_of(world: u32, body: BodyId, results: *mut u8, capacity: u32, count: *mut u32) -> Code {
    guard(move || unsafe {
        let results = ListOutput::new(results, capacity, count)?;
        let value = World::name_of(Lock::new(world)?.get()?, body)?;
        results.fill_text(value.as_str())?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_world_count_bodies(world: u32, result: *mut u32) -> Code {
    guard(move || unsafe {
        let result = Output::new(result)?;
        let value = World::count_bodies(Lock::new(world)?.get()?)?;
        result.set(value);
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_world_get_bodies(world: u32, results: *mut BodyId, capacity: u32, count: *mut u32) -> Code {
    guard(move || unsafe {
        let results = ListOutput::new(results, capacity, count)?;
        World::get_bodies(Lock::new(world)?.get()?, results)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_world_get_rect(world: u32, body: BodyId, result: *mut Rect) -> Code {
    guard(move || unsafe {
        let result = Output::new(result)?;
        let value = World::get_rect(Lock::new(world)?.get()?, body)?;
        result.set(value);
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_world_get_options(world: u32, body: BodyId, result: *mut BodyOptions) -> Code {
    guard(move || unsafe {
        let result = Output::new(result)?;
        let value = World::get_options(Lock::new(world)?.get()?, body)?;
        result.set(value);
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_world_place(world: u32, body: BodyId, rect: *const Rect) -> Code {
    guard(move || unsafe {
        World::place(Lock::new(world)?.get()?, body, &boundary::value(rect)?)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_world_set_shape(world: u32, body: BodyId, rect: *const Rect, shape: *const Shape) -> Code {
    guard(move || unsafe {
        World::set_shape(Lock::new(world)?.get()?, body, &boundary::value(rect)?, &boundary::value(shape)?)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_world_set_body(world: u32, body: BodyId, rect: *const Rect, options: *const BodyOptions) -> Code {
    guard(move || unsafe {
        World::set_body(Lock::new(world)?.get()?, body, &boundary::value(rect)?, boundary::optional(options).as_ref())?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_world_turn(world: u32, body: BodyId, upright: *const PlacedShape, start: *const Angle, finish: *const Angle) -> Code {
    guard(move || unsafe {
        World::turn(Lock::new(world)?.get()?, body, &boundary::value(upright)?, &boundary::value(start)?, &boundary::value(finish)?)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_world_set_filter(world: u32, body: BodyId, filter: *const Filter) -> Code {
    guard(move || unsafe {
        World::set_filter(Lock::new(world)?.get()?, body, &boundary::value(filter)?)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_world_set_one_way(world: u32, body: BodyId, side: Enum<Side>) -> Code {
    guard(move || unsafe {
        World::set_one_way(Lock::new(world)?.get()?, body, side)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_world_set_pushers(world: u32, body: BodyId, pushers: Layers) -> Code {
    guard(move || unsafe {
        World::set_pushers(Lock::new(world)?.get()?, body, pushers)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_world_set_tag(world: u32, body: BodyId, tag: u64) -> Code {
    guard(move || unsafe {
        World::set_tag(Lock::new(world)?.get()?, body, tag)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_world_drain_events(world: u32, results: *mut SensorEvent, capacity: u32, count: *mut u32) -> Code {
    guard(move || unsafe {
        let results = ListOutput::new(results, capacity, count)?;
        World::drain_events(Lock::new(world)?.get()?, results)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_world_cast(world: u32, rect: *const Rect, by_x: i32, by_y: i32, probe: *const Probe, result: *mut Hit) -> Code {
    guard(move || unsafe {
        let result = Output::new(result)?;
        let value = World::cast(Lock::new(world)?.get()?, &boundary::value(rect)?, Vector { x: by_x, y: by_y }, boundary::optional(probe).as_ref())?;
        result.set(value);
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_world_cast_all(world: u32, rect: *const Rect, by_x: i32, by_y: i32, probe: *const Probe, results: *mut Hit, capacity: u32, count: *mut u32) -> Code {
    guard(move || unsafe {
        let results = ListOutput::new(results, capacity, count)?;
        World::cast_all(Lock::new(world)?.get()?, &boundary::value(rect)?, Vector { x: by_x, y: by_y }, boundary::optional(probe).as_ref(), results)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_world_cast_many(world: u32, shots: *const Shot, shots_count: u32, probe: *const Probe, results: *mut Hit, capacity: u32, count: *mut u32) -> Code {
    guard(move || unsafe {
        let results = ListOutput::new(results, capacity, count)?;
        World::cast_many(Lock::new(world)?.get()?, boundary::slice(shots, shots_count)?, boundary::optional(probe).as_ref(), results)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_world_convex_cast(world: u32, corners: *const Vector, corners_count: u32, by_x: i32, by_y: i32, probe: *const Probe, result: *mut RayHit, found: *mut bool) -> Code {
    guard(move || unsafe {
        let result = Output::new(result)?;
        let found = Output::new(found)?;
        let value = World::convex_cast(Lock::new(world)?.get()?, boundary::slice(corners, corners_count)?, Vector { x: by_x, y: by_y }, boundary::optional(probe).as_ref())?;
        found.set(value.is_some());
        if let Some(value) = value { result.set(value); }
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_world_ray(world: u32, start_x: i32, start_y: i32, by_x: i32, by_y: i32, probe: *const Probe, result: *mut RayHit, found: *mut bool) -> Code {
    guard(move || unsafe {
        let result = Output::new(result)?;
        let found = Output::new(found)?;
        let value = World::ray(Lock::new(world)?.get()?, Vector { x: start_x, y: start_y }, Vector { x: by_x, y: by_y }, boundary::optional(probe).as_ref())?;
        found.set(value.is_some());
        if let Some(value) = value { result.set(value); }
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_world_ray_all(world: u32, start_x: i32, start_y: i32, by_x: i32, by_y: i32, probe: *const Probe, results: *mut RayHit, capacity: u32, count: *mut u32) -> Code {
    guard(move || unsafe {
        let results = ListOutput::new(results, capacity, count)?;
        World::ray_all(Lock::new(world)?.get()?, Vector { x: start_x, y: start_y }, Vector { x: by_x, y: by_y }, boundary::optional(probe).as_ref(), results)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_world_nearest_free(world: u32, rect: *const Rect, within: u32, probe: *const Probe, result: *mut Vector, found: *mut bool) -> Code {
    guard(move || unsafe {
        let result = Output::new(result)?;
        let found = Output::new(found)?;
        let value = World::nearest_free(Lock::new(world)?.get()?, &boundary::value(rect)?, within, boundary::optional(probe).as_ref())?;
        found.set(value.is_some());
        if let Some(value) = value { result.set(value); }
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_world_blocker_in(world: u32, rect: *const Rect, probe: *const Probe, result: *mut Blocker, found: *mut bool) -> Code {
    guard(move || unsafe {
        let result = Output::new(result)?;
        let found = Output::new(found)?;
        let value = World::blocker_in(Lock::new(world)?.get()?, &boundary::value(rect)?, boundary::optional(probe).as_ref())?;
        found.set(value.is_some());
        if let Some(value) = value { result.set(value); }
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_world_touching(world: u32, body: BodyId, side: Enum<Side>, results: *mut Blocker, capacity: u32, count: *mut u32) -> Code {
    guard(move || unsafe {
        let results = ListOutput::new(results, capacity, count)?;
        World::touching(Lock::new(world)?.get()?, body, side, results)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_world_is_touching(world: u32, body: BodyId, side: Enum<Side>, result: *mut bool) -> Code {
    guard(move || unsafe {
        let result = Output::new(result)?;
        let value = World::is_touching(Lock::new(world)?.get()?, body, side)?;
        result.set(value);
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_world_query_rect(world: u32, rect: *const Rect, mask: Mask, results: *mut Blocker, capacity: u32, count: *mut u32) -> Code {
    guard(move || unsafe {
        let results = ListOutput::new(results, capacity, count)?;
        World::query_rect(Lock::new(world)?.get()?, &boundary::value(rect)?, mask, results)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_world_query_point(world: u32, point_x: i32, point_y: i32, mask: Mask, results: *mut Blocker, capacity: u32, count: *mut u32) -> Code {
    guard(move || unsafe {
        let results = ListOutput::new(results, capacity, count)?;
        World::query_point(Lock::new(world)?.get()?, Vector { x: point_x, y: point_y }, mask, results)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_world_query_convex(world: u32, corners: *const Vector, corners_count: u32, mask: Mask, results: *mut Blocker, capacity: u32, count: *mut u32) -> Code {
    guard(move || unsafe {
        let results = ListOutput::new(results, capacity, count)?;
        World::query_convex(Lock::new(world)?.get()?, boundary::slice(corners, corners_count)?, mask, results)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_world_query_segment(world: u32, start_x: i32, start_y: i32, finish_x: i32, finish_y: i32, mask: Mask, results: *mut Blocker, capacity: u32, count: *mut u32) -> Code {
    guard(move || unsafe {
        let results = ListOutput::new(results, capacity, count)?;
        World::query_segment(Lock::new(world)?.get()?, Vector { x: start_x, y: start_y }, Vector { x: finish_x, y: finish_y }, mask, results)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_world_draw(world: u32, results: *mut DebugLine, capacity: u32, count: *mut u32) -> Code {
    guard(move || unsafe {
        let results = ListOutput::new(results, capacity, count)?;
        World::draw(Lock::new(world)?.get()?, results)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_world_draw_move(world: u32, body: BodyId, by_x: i32, by_y: i32, options: *const MoveOptions, results: *mut DebugLine, capacity: u32, count: *mut u32) -> Code {
    guard(move || unsafe {
        let results = ListOutput::new(results, capacity, count)?;
        World::draw_move(Lock::new(world)?.get()?, body, Vector { x: by_x, y: by_y }, boundary::optional(options).as_ref(), results)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_world_move_by(world: u32, body: BodyId, by_x: i32, by_y: i32, options: *const MoveOptions, result: *mut Moved) -> Code {
    guard(move || unsafe {
        let result = Output::new(result)?;
        let value = World::move_by(Lock::new(world)?.get()?, body, Vector { x: by_x, y: by_y }, boundary::optional(options).as_ref())?;
        result.set(value);
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_world_move_to(world: u32, body: BodyId, goal_x: i32, goal_y: i32, options: *const MoveOptions, result: *mut Moved) -> Code {
    guard(move || unsafe {
        let result = Output::new(result)?;
        let value = World::move_to(Lock::new(world)?.get()?, body, Vector { x: goal_x, y: goal_y }, boundary::optional(options).as_ref())?;
        result.set(value);
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_world_check_by(world: u32, body: BodyId, by_x: i32, by_y: i32, options: *const MoveOptions, result: *mut Moved) -> Code {
    guard(move || unsafe {
        let result = Output::new(result)?;
        let value = World::check_by(Lock::new(world)?.get()?, body, Vector { x: by_x, y: by_y }, boundary::optional(options).as_ref())?;
        result.set(value);
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_world_check_to(world: u32, body: BodyId, goal_x: i32, goal_y: i32, options: *const MoveOptions, result: *mut Moved) -> Code {
    guard(move || unsafe {
        let result = Output::new(result)?;
        let value = World::check_to(Lock::new(world)?.get()?, body, Vector { x: goal_x, y: goal_y }, boundary::optional(options).as_ref())?;
        result.set(value);
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_world_step(world: u32, intents: *const Intent, intents_count: u32, options: *const MoveOptions, options_count: u32, follow: u8, results: *mut Moved, capacity: u32, count: *mut u32) -> Code {
    guard(move || unsafe {
        let results = ListOutput::new(results, capacity, count)?;
        World::step(Lock::new(world)?.get()?, boundary::slice(intents, intents_count)?, boundary::slice(options, options_count)?, follow != 0, results)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_world_slide_all(world: u32, bodies: *const BodyId, bodies_count: u32, by: *const Vector, by_count: u32, follow: u8, results: *mut Moved, capacity: u32, count: *mut u32) -> Code {
    guard(move || unsafe {
        let results = ListOutput::new(results, capacity, count)?;
        World::slide_all(Lock::new(world)?.get()?, boundary::slice(bodies, bodies_count)?, boundary::slice(by, by_count)?, follow != 0, results)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_world_get_hits(world: u32, body: BodyId, results: *mut Hit, capacity: u32, count: *mut u32) -> Code {
    guard(move || unsafe {
        let results = ListOutput::new(results, capacity, count)?;
        World::get_hits(Lock::new(world)?.get()?, body, results)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_world_get_report(world: u32, body: BodyId, result: *mut Report) -> Code {
    guard(move || unsafe {
        let result = Output::new(result)?;
        let value = World::get_report(Lock::new(world)?.get()?, body)?;
        result.set(value);
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_world_get_events(world: u32, body: BodyId, results: *mut SensorEvent, capacity: u32, count: *mut u32) -> Code {
    guard(move || unsafe {
        let results = ListOutput::new(results, capacity, count)?;
        World::get_events(Lock::new(world)?.get()?, body, results)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_world_get_affected(world: u32, body: BodyId, effect: Enum<MoveEffect>, results: *mut BodyId, capacity: u32, count: *mut u32) -> Code {
    guard(move || unsafe {
        let results = ListOutput::new(results, capacity, count)?;
        World::get_affected(Lock::new(world)?.get()?, body, effect, results)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_world_new(result: *mut u32) -> Code {
    guard(move || unsafe {
        let result = Output::new(result)?;
        let value = World::new()?;
        result.set(objects::insert(value)?);
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_world_from_json(json: *const c_char, result: *mut u32) -> Code {
    guard(move || unsafe {
        let result = Output::new(result)?;
        let value = World::from_json(boundary::text(json)?)?;
        result.set(objects::insert(value)?);
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_world_to_json(world: u32, results: *mut u8, capacity: u32, count: *mut u32) -> Code {
    guard(move || unsafe {
        let results = ListOutput::new(results, capacity, count)?;
        let value = World::to_json(Lock::new(world)?.get()?)?;
        results.fill_text(value.as_str())?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_world_save(world: u32, snapshot: u32) -> Code {
    guard(move || unsafe {
        World::save(Lock::new(world)?.get()?, Lock::new(snapshot)?.get()?)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_world_restore(world: u32, snapshot: u32) -> Code {
    guard(move || unsafe {
        World::restore(Lock::new(world)?.get()?, Lock::new(snapshot)?.get()?)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_world_checksum(world: u32, result: *mut u64) -> Code {
    guard(move || unsafe {
        let result = Output::new(result)?;
        let value = World::checksum(Lock::new(world)?.get()?)?;
        result.set(value);
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_world_checksum_halves(world: u32, result: *mut Halves) -> Code {
    guard(move || unsafe {
        let result = Output::new(result)?;
        let value = World::checksum_halves(Lock::new(world)?.get()?)?;
        result.set(value);
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_world_diff(world: u32, other: u32, results: *mut u8, capacity: u32, count: *mut u32) -> Code {
    guard(move || unsafe {
        let results = ListOutput::new(results, capacity, count)?;
        let value = World::diff(Lock::new(world)?.get()?, Lock::new(other)?.get()?)?;
        results.fill_text(value.as_str())?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_world_get_first_axis(world: u32, result: *mut Enum<Axis>) -> Code {
    guard(move || unsafe {
        let result = Output::new(result)?;
        let value = World::get_first_axis(Lock::new(world)?.get()?)?;
        result.set(value);
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_world_set_first_axis(world: u32, axis: Enum<Axis>) -> Code {
    guard(move || unsafe {
        World::set_first_axis(Lock::new(world)?.get()?, axis)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_world_set_rows(world: u32, text: *const c_char, cell_size_x: i32, cell_size_y: i32, symbols: *const c_char, materials: *const Material, materials_count: u32) -> Code {
    guard(move || unsafe {
        World::set_rows(Lock::new(world)?.get()?, boundary::text(text)?, Vector { x: cell_size_x, y: cell_size_y }, (!symbols.is_null()).then(|| boundary::text(symbols)).transpose()?, Some(boundary::slice(materials, materials_count)?))?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_world_set_terrain(world: u32, terrain: u32) -> Code {
    guard(move || unsafe {
        World::set_terrain(Lock::new(world)?.get()?, Lock::new(terrain)?.get()?)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_world_copy_terrain(world: u32, result: *mut u32) -> Code {
    guard(move || unsafe {
        let result = Output::new(result)?;
        let value = World::copy_terrain(Lock::new(world)?.get()?)?;
        result.set(objects::insert(value)?);
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_world_get_grid(world: u32, result: *mut TerrainGrid) -> Code {
    guard(move || unsafe {
        let result = Output::new(result)?;
        let value = World::get_grid(Lock::new(world)?.get()?)?;
        result.set(value);
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_world_set_cell(world: u32, cell_col: u32, cell_row: u32, material: *const Material) -> Code {
    guard(move || unsafe {
        World::set_cell(Lock::new(world)?.get()?, Cell { col: cell_col, row: cell_row }, &boundary::value(material)?)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_world_set_cells(world: u32, tiles: *const Tile, tiles_count: u32) -> Code {
    guard(move || unsafe {
        World::set_cells(Lock::new(world)?.get()?, boundary::slice(tiles, tiles_count)?)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_world_get_cell(world: u32, cell_col: u32, cell_row: u32, result: *mut Material, found: *mut bool) -> Code {
    guard(move || unsafe {
        let result = Output::new(result)?;
        let found = Output::new(found)?;
        let value = World::get_cell(Lock::new(world)?.get()?, Cell { col: cell_col, row: cell_row })?;
        found.set(value.is_some());
        if let Some(value) = value { result.set(value); }
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_world_cell_at(world: u32, point_x: i32, point_y: i32, result: *mut Cell, found: *mut bool) -> Code {
    guard(move || unsafe {
        let result = Output::new(result)?;
        let found = Output::new(found)?;
        let value = World::cell_at(Lock::new(world)?.get()?, Vector { x: point_x, y: point_y })?;
        found.set(value.is_some());
        if let Some(value) = value { result.set(value); }
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_world_cell_rect(world: u32, cell_col: u32, cell_row: u32, result: *mut Rect, found: *mut bool) -> Code {
    guard(move || unsafe {
        let result = Output::new(result)?;
        let found = Output::new(found)?;
        let value = World::cell_rect(Lock::new(world)?.get()?, Cell { col: cell_col, row: cell_row })?;
        found.set(value.is_some());
        if let Some(value) = value { result.set(value); }
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_world_tiles_in(world: u32, rect: *const Rect, results: *mut Tile, capacity: u32, count: *mut u32) -> Code {
    guard(move || unsafe {
        let results = ListOutput::new(results, capacity, count)?;
        World::tiles_in(Lock::new(world)?.get()?, &boundary::value(rect)?, results)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_world_shift(world: u32, by_x: i32, by_y: i32) -> Code {
    guard(move || unsafe {
        World::shift(Lock::new(world)?.get()?, Vector { x: by_x, y: by_y })?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn flush2d_terrain_free(handle: u32) -> Code {
    guard(|| objects::remove::<Terrain>(handle))
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_terrain_new(grid: *const TerrainGrid, result: *mut u32) -> Code {
    guard(move || unsafe {
        let result = Output::new(result)?;
        let value = Terrain::new(&boundary::value(grid)?)?;
        result.set(objects::insert(value)?);
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_terrain_from_rows(text: *const c_char, cell_size_x: i32, cell_size_y: i32, symbols: *const c_char, materials: *const Material, materials_count: u32, result: *mut u32) -> Code {
    guard(move || unsafe {
        let result = Output::new(result)?;
        let value = Terrain::from_rows(boundary::text(text)?, Vector { x: cell_size_x, y: cell_size_y }, (!symbols.is_null()).then(|| boundary::text(symbols)).transpose()?, Some(boundary::slice(materials, materials_count)?))?;
        result.set(objects::insert(value)?);
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_terrain_window(terrain: u32, first_x: i32, first_y: i32, cols: u32, rows: u32, result: *mut u32) -> Code {
    guard(move || unsafe {
        let result = Output::new(result)?;
        let value = Terrain::window(Lock::new(terrain)?.get()?, Vector { x: first_x, y: first_y }, cols, rows)?;
        result.set(objects::insert(value)?);
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_terrain_get_grid(terrain: u32, result: *mut TerrainGrid) -> Code {
    guard(move || unsafe {
        let result = Output::new(result)?;
        let value = Terrain::get_grid(Lock::new(terrain)?.get()?)?;
        result.set(value);
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_terrain_set_origin(terrain: u32, origin_x: i32, origin_y: i32) -> Code {
    guard(move || unsafe {
        Terrain::set_origin(Lock::new(terrain)?.get()?, Vector { x: origin_x, y: origin_y })?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_terrain_set_outside(terrain: u32, outside: Enum<Outside>) -> Code {
    guard(move || unsafe {
        Terrain::set_outside(Lock::new(terrain)?.get()?, outside)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_terrain_get_cell(terrain: u32, cell_col: u32, cell_row: u32, result: *mut Material, found: *mut bool) -> Code {
    guard(move || unsafe {
        let result = Output::new(result)?;
        let found = Output::new(found)?;
        let value = Terrain::get_cell(Lock::new(terrain)?.get()?, Cell { col: cell_col, row: cell_row })?;
        found.set(value.is_some());
        if let Some(value) = value { result.set(value); }
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_terrain_set_cell(terrain: u32, cell_col: u32, cell_row: u32, material: *const Material) -> Code {
    guard(move || unsafe {
        Terrain::set_cell(Lock::new(terrain)?.get()?, Cell { col: cell_col, row: cell_row }, &boundary::value(material)?)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_travel_start(result: *mut Travel) -> Code {
    guard(move || unsafe {
        let result = Output::new(result)?;
        let value = Travel::start()?;
        result.set(value);
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_travel_advance(travel: *mut Travel, units_per_second: i32, hz: u32, result: *mut i32) -> Code {
    guard(move || unsafe {
        let mut changed = boundary::value(travel)?;
        let result = Output::new(result)?;
        let value = Travel::advance(&mut changed, units_per_second, hz)?;
        result.set(value);
        Output::new(travel)?.set(changed);
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_travel_advance_tick(travel: *mut Travel, units_per_second: i32, clock: u32, result: *mut i32) -> Code {
    guard(move || unsafe {
        let mut changed = boundary::value(travel)?;
        let result = Output::new(result)?;
        let value = Travel::advance_tick(&mut changed, units_per_second, Lock::new(clock)?.get()?)?;
        result.set(value);
        Output::new(travel)?.set(changed);
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_travel_advance_seconds(travel: *mut Travel, units_per_second: i32, seconds: f64, result: *mut i32) -> Code {
    guard(move || unsafe {
        let mut changed = boundary::value(travel)?;
        let result = Output::new(result)?;
        let value = Travel::advance_seconds(&mut changed, units_per_second, seconds)?;
        result.set(value);
        Output::new(travel)?.set(changed);
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn flush2d_clock_free(handle: u32) -> Code {
    guard(|| objects::remove::<Clock>(handle))
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_clock_new(hz: u32, most_ticks: u32, result: *mut u32) -> Code {
    guard(move || unsafe {
        let result = Output::new(result)?;
        let value = Clock::new(hz, most_ticks)?;
        result.set(objects::insert(value)?);
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_clock_advance(clock: u32, seconds: f64, result: *mut u32) -> Code {
    guard(move || unsafe {
        let result = Output::new(result)?;
        let value = Clock::advance(Lock::new(clock)?.get()?, seconds)?;
        result.set(value);
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_clock_fraction(clock: u32, result: *mut f32) -> Code {
    guard(move || unsafe {
        let result = Output::new(result)?;
        let value = Clock::fraction(Lock::new(clock)?.get()?)?;
        result.set(value);
        Ok(())
    })
}
