-- What the module adds. The scenes check the rules. Its argument is the folder of the test maps.

local flush2d = require("flush2d")

local function raises(pattern, call, ...)
  local returned, message = pcall(call, ...)
  assert(not returned and message:find(pattern), ("expected %q, but got %s"):format(pattern, tostring(message)))
end

local tests = {}

tests["a move reads as in bump.lua"] = function(world, hero)
  local crate = world:add({}, 0, 20, 32, 4)
  local x, y, cols, len, _, blocked, status = world:move(hero, 40, 9)
  assert(x == 20 and y == 8 and len == 2 and #cols == 2 and status == "blocked" and blocked["+x"] and not blocked["-x"])
  assert(cols[1].item == hero and cols[1].other.col == 2 and cols[1].normal.x == -1 and cols[1].touch.x == 20)
  assert(cols[2].other == crate and world:queryPoint(1, 21)[1] == crate)
  assert(select(4, world:check(hero, 0, 0)) == 0 and world:getRect(hero) == 20)
  assert(world:update(hero, 1, 2) and select(4, world:getRect(hero)) == 12)
  assert(select(3, world:moveBy(hero, 200, 0, { response = "bounce" })) == 1)
end

tests["being blocked is a result, which names the blocker"] = function(world, hero)
  local item, message, other = world:add("late", 4, 4, 4, 4)
  assert(item == nil and message:find("blocked") and other == hero and not world:hasItem("late"))
end

tests["misuse is raised"] = function(world, hero)
  for _, bad in ipairs({ 0 / 0, 0.5, math.huge, 2 ^ 31, "1" }) do raises("whole number", world.move, world, hero, bad, 0) end
  raises("one of", world.move, world, hero, 0, 0, { response = "slid" })
  raises("some of response, path", world.move, world, hero, 0, 0, function() return "slide" end)
  raises("for options, but got the key \"layer\"", world.add, world, "typo", 0, 50, 1, 1, { layer = 2 })
  raises("a World for snapshot", world.restore, world, nil)
  raises("not a number", flush2d.Scale.toUnits, 0 / 0, 256)
  raises("not in the world yet", world.add, world, hero, 0, 50, 1, 1)
  raises("has been run", world:newStep().result, world:newStep(), 1)
  raises("in the world", world.move, world, "nobody", 0, 0)
  world:dispose()
  world:dispose()
  raises("disposed", world.move, world, hero, 0, 0)
  raises("disposed", world.checksum, world)
  raises("disposed", world.restore, flush2d.newWorld(), world)
end

tests["an error names the argument, and blames the caller's line"] = function(world, hero)
  for code, pattern in pairs({
    ["w:moveBy(h, '1', 2)"] = 'for byX, but got "1"$',
    ["w:move(h, 1, 0.5)"] = "for y, but got 0.5: flush2d.Scale.toUnits",
    ["w:move(h, 1, 0, { climb = { up = 'up' } })"] = 'for Climb.up, but got "up"',
    ["w:move(h, 1, 0, { climb = { step = 4 } })"] = "needs `up`",
    ["w:add(1, 0, 20, 0, 4)"] = "",
    ["w:add(1, 0, 20, 4, 4, { sensor = 0 })"] = "true or false for BodyOptions.sensor",
    ["w:add(1, 0, 20, 8, 8, { shape = { corners = { 0, 8, 8, 0, 8, 8 } } })"] = "for Shape.corners, but got 0 in the list",
    ["w.move(h, 1, 2)"] = "with a colon",
    ["w.add(h, 0, 20, 4, 4)"] = "with a colon",
    ["w.checksum()"] = "with a colon",
    ["w:newStep().run()"] = "a Step for self",
    ["w:save(f.newClock(60, 5))"] = "a World for snapshot",
    ["f.newTerrain({ cellSize = { x = 1, y = 1 }, cols = 1, rows = 1, outsid = 'solid' })"] = 'the key "outsid"',
  }) do
    raises("^game:2: flush2d: .*" .. pattern, assert(loadstring("local f, w, h = ...\n" .. code, "=game")), flush2d, world, hero)
  end
  assert(select(2, world:add(1, 0, 0, 4, 4)):find(world:nameOf(hero) .. " (", 1, true))
end

tests["a tag can be a table's key"] = function(world, hero)
  for _, tag in ipairs({ 7, 2 ^ 53 }) do
    world:setTag(hero, tag)
    assert(({ [tag] = true })[world:getOptions(hero).tag])
  end
end

tests["the collector frees only what was not disposed of"] = function()
  local free, frees = flush2d.Clock.free, 0
  flush2d.Clock.free = function(handle)
    frees = frees + 1
    assert(free(handle) == 0)
  end
  coroutine.wrap(function()
    flush2d.newClock(60, 5):dispose()
    flush2d.newClock(60, 5)
  end)()
  collectgarbage()
  flush2d.Clock.free = free
  assert(frees == 1)
end

tests["an empty list of collisions is the caller's own"] = function(world, hero)
  table.insert(select(3, world:move(hero, 1, 0)), "mine")
  assert(#select(3, world:move(hero, 2, 0)) == 0)
end

tests["an item that is attached later is free to be added again once its parent has gone"] = function(world, hero)
  local blade = world:add({}, 16, 0, 4, 4)
  assert(select(3, world:setBody(blade, 4, 0, 4, 4)) == hero)
  assert(world:setBody(blade, 4, 0, 4, 4, { parent = hero }))
  world:remove(hero)
  assert(world:add(blade, 0, 0, 4, 4) and world:countItems() == 1)
end

tests["a report names an item that has been removed since"] = function(world, hero)
  local crate = world:add({}, 16, 0, 4, 4)
  world:moveBy(hero, 9, 0)
  world:remove(crate)
  for _ = 1, 2 do world:drainEvents() end
  assert(world:getHits(hero)[1].blocker == crate and not world:hasItem(crate))

  local held = setmetatable({ crate }, { __mode = "v" })
  crate = nil -- luacheck: ignore
  world:moveBy(hero, 1, 0)
  collectgarbage()
  assert(not held[1])
end

tests["a loaded world's items are the same after a rollback"] = function(world)
  world:remove(world:add("gone", 0, 0, 4, 4, { sensor = true }))
  local loaded = flush2d.World.fromJson(world:toJson())
  local snapshot = loaded:save()
  loaded:add("later", 0, 20, 4, 4)
  local item = loaded:getItems()[1]
  loaded:rename(item, "hero")
  loaded:restore(snapshot)
  assert(loaded:hasItem(item) and loaded:getItems()[1] == item and not loaded:hasItem("hero"))
  local event = loaded:drainEvents()[1]
  assert(event.body == item and event.sensor == flush2d.REMOVED)
end

tests["handles past 2^53 name their items"] = function(world)
  local old = flush2d.World.fromJson((world:toJson():gsub('"spawned":1', '"spawned":274877906944')))
  for i = 1, 2 do old:add(i, 20 * i, 50, 4, 4) end
  assert(old:toJson():find('"spawned":274877906946') and table.concat(old:queryRect(0, 50, 99, 1), " ") == "1 2")
end

tests["compiled moves make no garbage"] = function(world, hero)
  local options, hits, kilobytes = { climb = { up = "-y" } }, 0, math.huge
  collectgarbage("stop")
  -- The first rounds have the compiler's work. The smallest object in each move would be 300 kB.
  for _ = 1, 20 do
    local before = collectgarbage("count")
    hits = 0
    for _ = 1, 10000 do
      local _, _, count = world:moveBy(hero, 40, 0, options)
      world:moveBy(hero, -5, 0)
      hits = hits + count
    end
    kilobytes = collectgarbage("count") - before
    if kilobytes == 0 then break end
  end
  collectgarbage("restart")
  assert(kilobytes == 0 and hits == 10000, kilobytes)
end

tests["events name removed items, and attached sensors go with their parent"] = function(world, hero)
  local other = world:add("other", 16, 0, 4, 4)
  world:add("blade", 12, 0, 8, 8, { parent = hero })
  world:drainEvents()
  world:remove(hero)
  local events = world:drainEvents()
  assert(#events == 1 and events[1].kind == "exit" and events[1].sensor == "blade" and events[1].body == other)
  assert(world:add("blade", 0, 0, 1, 1) and world:countItems() == 2)
end

tests["a snapshot brings its items back"] = function(world, hero)
  local snapshot = world:save()
  world:add("later", 0, 20, 4, 4)
  world:remove(hero)
  world:restore(snapshot)
  assert(world:hasItem(hero) and not world:hasItem("later") and world:checksum() == snapshot:checksum())
end

tests["a saved world's bodies can be given the game's items"] = function(world, hero)
  world:setTag(hero, 0xFFFFFFFFFFFFFFFFULL)
  local loaded = flush2d.World.fromJson(world:toJson())
  loaded:rename(loaded:getItems()[1], hero)
  assert(loaded:getOptions(hero).tag == 0xFFFFFFFFFFFFFFFFULL and #loaded:diff(world) == 0)
end

tests["long lists and long steps arrive whole"] = function(world)
  local step = world:newStep()
  for i = 1, 1000 do
    world:add(i, 0, 0, 4, 4, { sensor = true })
    step:add(i, -i, 0, i % 2 == 0 and { path = "axes" } or nil)
  end
  local events = world:drainEvents()
  step:run()
  for i = 1, 1000 do assert(events[i].sensor == i and step:result(i) == -i) end
  assert(#world:drainEvents() == 997)
end

tests["a terrain is changed apart from its world, and a body turns on the spot"] = function(world, hero)
  local terrain = world:copyTerrain():window(1, 0, 3, 2)
  terrain:setCell(2, 0, { tag = 7 })
  assert(world:getGrid().origin.x == 0 and world:setTerrain(terrain) and world:getCell(2, 0).tag == 7)
  assert(world:update(hero, 0, 4, 12, 4))
  assert(world:turn(hero, { rect = { x = 0, y = 0, w = 12, h = 4 }, shape = {} }, { parts = 0 }, { parts = 90 }))
  assert(table.concat({ world:getRect(hero) }, " ") == "4 0 4 12")
end

tests["travel keeps its remainder"] = function()
  local travel, total = flush2d.Travel.start(), 0
  for _ = 1, 144 do total = total + flush2d.Travel.advance(travel, 100, 144) end
  assert(total == 100)
  assert(flush2d.Travel.advanceTick(travel, 120, flush2d.newClock(60, 5)) == 2)
  assert(table.concat({ flush2d.Vector.withLength(1, -1, 512) }, " ") == "362 -362")
end

tests["a map loads with its tileset and objects"] = function()
  local function bytes(name) return assert(io.open(arg[1] .. "/" .. name, "rb")):read("*a") end
  local loader = flush2d.newMapLoader(256)
  for _, name in ipairs({ "rock.tsx", "crate.tx" }) do loader:addFile(name, bytes(name)) end
  local map = loader:read("cave.tmx", bytes("cave.tmx"))
  local start = map:objects("start")[1]
  assert(map:objectName(start.index) == "start" and map:objectProperty(start.index, "?") == nil)
  local rock = map:tiles(2)[1]
  assert(table.concat(map:layers(), " ") == "Scenery Rock Things" and start.layer == 3)
  assert(rock.rect.w == 16 * 256 and map:tileClass(2, rock.id) == "granite")
  assert(map:tileProperty(2, rock.id, "collides") == "true")
  assert(map:tileFlag(2, 3, "collides") == false and map:flag("?") == nil and map:layerKind(3) == "objects")
  assert(#map:createWorld():queryRect(0, 0, 2 ^ 20, 2 ^ 20) > 0)
end

local count = 0
for name, test in pairs(tests) do
  count = count + 1
  local world = flush2d.newWorld()
  world:setRows("..#\n..#", 16, 16)
  local passed, cause = xpcall(test, debug.traceback, world, world:add({}, 0, 0, 12, 12))
  assert(passed, name .. ": " .. tostring(cause))
  collectgarbage()
end
print(("lua: %d passed, 0 failed"):format(count))
