//! Input past these limits is refused before memory is set aside for it. They may only be raised.

/// Bytes in a map and the external files that it names, together.
pub const FILE_BYTES: usize = 128 << 20;

/// Cells in one layer, and in the terrain: 4,096 by 4,096.
pub const LAYER_CELLS: usize = 1 << 24;

/// Cells in all layers together. At four bytes a cell, this also bounds decompressed data.
pub const MAP_CELLS: usize = 1 << 26;

/// Objects in a map, and static bodies and skipped shapes in a result.
pub const SHAPES: usize = 1 << 20;

/// Layers in a map.
pub const LAYERS: usize = 4096;

/// How deep groups of layers, and properties within properties, may nest.
pub const DEPTH: usize = 32;

/// Elements and runs of text in one XML file.
pub const XML_NODES: usize = 10_000_000;

/// Different symbols or values in a text grid.
pub const SYMBOLS: usize = 1 << 16;

/// Tilesets in a map.
pub const TILESETS: usize = 4096;

/// Levels in an LDtk project.
pub const LEVELS: usize = 1 << 16;
