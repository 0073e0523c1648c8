-- The game's items, and the bodies that they name.

latestMessage = Failure.message

flush2d.newWorld, flush2d.newTerrain = World.new, Terrain.new
flush2d.newClock, flush2d.newMapLoader = Clock.new, MapLoader.new

---@class flush2d.World
---@field package ids table<flush2d.Item, any> Each item's handle.
---@field package items table<any, flush2d.Item> By the key of the handle.
---@field package attached table<any, boolean> The keys of sensors that will be removed with a parent.
---@field package inEvents table<any, flush2d.Item> Those removed since the events were drained, which they may name.
---@field package inReports table<any, flush2d.Item> Those removed since the latest move, which its reports may name.
---@field package isShared boolean Whether another world has the same tables, but for `inReports`.

-- A loaded world's bodies get their items at once, so that every snapshot has the same ones.
function startItems(world)
  world.ids, world.items, world.attached, world.inEvents, world.inReports, world.isShared = {}, {}, {}, NONE, NONE, false
  check(C.flush2d_world_get_bodies(world.handle, scratch("Flush2dBodyId", RESULT, ROOM), ROOM, count))
  for _, id in ipairs((readList("Flush2dBodyId", same))) do
    local item = {}
    world.ids[item], world.items[keyOf(id)] = id, item
  end
end

---Comes before any change of the items. A snapshot shares them until then, since most ticks change none.
---@param world flush2d.World
local function unshare(world)
  if not world.isShared then return end
  world.ids, world.items, world.attached = copy(world.ids, {}), copy(world.items, {}), copy(world.attached, {})
  world.inEvents, world.isShared = copy(world.inEvents, {}), false
end

---Adds an item as a body, and returns it. If something solid is in the way, it returns nil, a message and that thing.
---@generic T
---@param item T
---@param x integer
---@param y integer
---@param w integer
---@param h integer
---@param options flush2d.BodyOptions?
---@return T?, string?, flush2d.Blocker
function World:add(item, x, y, w, h, options)
  checkSelf(self, World)
  if not item or item ~= item or self.ids[item] then refuse(item, "item", "an item that is not in the world yet") end
  local id, raw = scratch("Flush2dBodyId", RESULT, 1), options and passOne("BodyOptions", 0, options, "options", self)
  local ok, message, blocker = verdict(C.flush2d_world_spawn(self.handle, passRect(x, y, w, h), raw, id), self)
  if not ok then return nil, message, blocker end
  local key = keyOf(id[0])
  unshare(self)
  self.ids[item], self.items[key], self.attached[key] = id[0], item, options and options.parent ~= nil or nil
  return item
end

---Whether an item is in the world.
---@param item flush2d.Item
---@return boolean
function World:hasItem(item)
  checkSelf(self, World)
  check(C.flush2d_world_contains(self.handle, self.ids[item] or 0, found))
  return found[0]
end

---A game that never drains its events, or never moves, keeps no more removed items than this.
local MOST_REMOVED = 2 ^ 16

---@param removed table
---@param key any
---@param item flush2d.Item
---@return table
local function remember(removed, key, item)
  if not removed.count or removed.count == MOST_REMOVED then removed = { count = 0 } end
  removed[key], removed.count = item, removed.count + 1
  return removed
end

---@param world flush2d.World
---@param key any
local function forget(world, key)
  unshare(world)
  local item = world.items[key]
  world.inEvents, world.inReports = remember(world.inEvents, key, item), remember(world.inReports, key, item)
  world.ids[item], world.items[key], world.attached[key] = nil, nil, nil
end

---Removes an item, and the sensors attached to it.
---@param item flush2d.Item
function World:remove(item)
  checkSelf(self, World)
  local id, before = pass.BodyId(item, "item", self), self:countItems()
  check(C.flush2d_world_remove(self.handle, id))
  forget(self, keyOf(id))
  if self:countItems() == before - 1 then return end
  for key in pairs(self.attached) do
    if not self:hasItem(self.items[key]) then forget(self, key) end
  end
end

---Gives a body another item: one of the game's own, say, after loading a saved world.
---@param item flush2d.Item
---@param newItem flush2d.Item
function World:rename(item, newItem)
  checkSelf(self, World)
  local id = pass.BodyId(item, "item", self)
  if not newItem or newItem ~= newItem or self.ids[newItem] then
    refuse(newItem, "newItem", "an item that is not in the world yet")
  end
  unshare(self)
  self.attached[keyOf(id)] = self:getOptions(item).parent ~= nil or nil
  self.ids[item], self.ids[newItem], self.items[keyOf(id)] = nil, id, newItem
end

---The number of bodies, sensors included.
---@return integer
function World:countItems()
  checkSelf(self, World)
  check(C.flush2d_world_count_bodies(self.handle, count))
  return count[0]
end

---Every item, in an order that is the same on every machine, and how many there are.
---@return flush2d.Item[], integer
function World:getItems()
  checkSelf(self, World)
  check(C.flush2d_world_get_bodies(self.handle, scratch("Flush2dBodyId", RESULT, ROOM), ROOM, count))
  return readList("Flush2dBodyId", read.BodyId, self)
end

---Teleports or resizes an item. It can be blocked only where it ends.
---@param item flush2d.Item
---@param x integer
---@param y integer
---@param w integer?
---@param h integer?
---@return true?, string?, flush2d.Blocker
function World:update(item, x, y, w, h)
  checkSelf(self, World)
  local _, _, oldW, oldH = self:getRect(item)
  return verdict(C.flush2d_world_place(self.handle, self.ids[item], passRect(x, y, w or oldW, h or oldH)), self)
end

---Replaces an item's box and all its options, so any that is left out goes back to its default. Its attached
---sensors follow its centre. It can be blocked.
---@param item flush2d.Item
---@param x integer
---@param y integer
---@param w integer
---@param h integer
---@param options flush2d.BodyOptions?
---@return true?, string?, flush2d.Blocker
function World:setBody(item, x, y, w, h, options)
  checkSelf(self, World)
  local id, raw = pass.BodyId(item, "item", self), options and passOne("BodyOptions", 0, options, "options", self)
  local ok, message, blocker = verdict(C.flush2d_world_set_body(self.handle, id, passRect(x, y, w, h), raw), self)
  if not ok then return nil, message, blocker end
  unshare(self)
  self.attached[keyOf(id)] = options and options.parent ~= nil or nil
  return true
end

---Takes the sensor events since the last call, oldest first. Until then they are part of the state.
---@return flush2d.SensorEvent[], integer
function World:drainEvents()
  checkSelf(self, World)
  check(C.flush2d_world_drain_events(self.handle, scratch("Flush2dSensorEvent", RESULT, ROOM), ROOM, count))
  local events, length = readList("Flush2dSensorEvent", read.SensorEvent, self)
  self.inEvents = NONE
  return events, length
end

---Becomes a copy of a snapshot, with its items. The items' own fields are the game's to roll back.
---@param snapshot flush2d.World
function World:restore(snapshot)
  checkSelf(self, World)
  check(C.flush2d_world_restore(self.handle, handleOf(snapshot, "snapshot", World)))
  self.ids, self.items, self.attached, self.inEvents = snapshot.ids, snapshot.items, snapshot.attached, snapshot.inEvents
  self.inReports, self.isShared, snapshot.isShared = NONE, true, true
end

---Copies this world into another, or into a new one, and returns that.
---@param snapshot flush2d.World?
---@return flush2d.World
function World:save(snapshot)
  checkSelf(self, World)
  snapshot = snapshot or World.new()
  handleOf(snapshot, "snapshot", World)
  snapshot:restore(self)
  return snapshot
end
