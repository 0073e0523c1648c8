using System.Runtime.CompilerServices;
using System.Text.Json;

/// <summary>What the wrapper adds. The scenes check the rules.</summary>
internal static class Tests
{
    public static int Run(string maps)
    {
        Action<World, BodyId>[] tests =
            [MisuseThrows, DisposeWaitsForAnotherThreadsCall, LongListsArriveWhole, AWarmTickMakesNoGarbage, DefaultsAreTheLibrarys,
             ValuesPrintAsErrorsNameThem, AHandleSurvivesJson, AReplacedBodyKeepsItsHandle];
        foreach (var test in tests)
        {
            using var world = new World();
            world.SetRows("..#\n..#", (16, 16));
            test(world, world.Spawn(new IntRect(0, 0, 12, 12)));
        }
        AMapLoadsWithItsTilesetAndObjects(maps);
        Console.WriteLine($"csharp: {tests.Length + 1} passed, 0 failed");
        return 0;
    }

    private static void Holds(bool condition, [CallerArgumentExpression(nameof(condition))] string text = "")
    {
        if (!condition) throw new InvalidOperationException($"false: {text}");
    }

    private static T Throws<T>(Action call, [CallerArgumentExpression(nameof(call))] string text = "") where T : Exception
    {
        try { call(); }
        catch (T error) { return error; }
        throw new InvalidOperationException($"no exception from {text}");
    }

    private static void MisuseThrows(World world, BodyId hero)
    {
        Holds(Throws<Flush2DException>(() => world.Place(hero, new IntRect(32, 16, 4, 4))).Blocker.Cell == new Cell(2, 1));
        Holds(Throws<Flush2DException>(() => UnitScale.ToUnits(float.NaN, 256)).Code == ErrorCode.BadArgument);
        Holds(Throws<Flush2DException>(() => world.MoveBy(hero, (1, 0), new MoveOptions { Path = (MovePath)7 })).Code == ErrorCode.BadArgument);
        Holds(Throws<Flush2DException>(() => World.FromJson("{")).Code == ErrorCode.BadFile);
        Throws<ArgumentNullException>(() => world.Restore(null!));
        Throws<ArgumentNullException>(() => world.SetCells(null!));
        Throws<ArgumentOutOfRangeException>(() => _ = new Step()[0]);
        world.Remove(hero);
        Holds(Throws<Flush2DException>(() => world.GetRect(hero)).Code == ErrorCode.StaleBody);
        world.Dispose();
        Throws<ObjectDisposedException>(() => world.Checksum());
        Throws<ObjectDisposedException>(() => new Step().Run(world));
        using var other = new World();
        Throws<ObjectDisposedException>(() => other.Restore(world));
    }

    private static void AReplacedBodyKeepsItsHandle(World world, BodyId hero)
    {
        var inWall = new IntRect(32, 16, 4, 4);
        Holds(Throws<Flush2DException>(() => world.SetBody(hero, inWall)).Code == ErrorCode.Blocked);
        world.SetBody(hero, inWall, new BodyOptions { Sensor = true });
        Holds(world.GetRect(hero) == inWall);
    }

    private static void DisposeWaitsForAnotherThreadsCall(World world, BodyId hero)
    {
        for (var i = 0; i < 20_000; i++) world.Spawn(new IntRect(8 * i, 64, 4, 4));
        using var started = new ManualResetEventSlim();
        // Nearly all its time is spent inside the library.
        var other = Task.Run(() => Throws<ObjectDisposedException>(() =>
        {
            for (; ; started.Set()) world.Checksum();
        }));
        started.Wait();
        Thread.Sleep(5);
        world.Dispose();
        Throws<ObjectDisposedException>(() => world.Checksum());
        other.Wait();
    }

    private static void LongListsArriveWhole(World world, BodyId hero)
    {
        var sensors = Enumerable.Range(0, 1000).Select(_ => world.Spawn(new IntRect(0, 0, 4, 4), new BodyOptions { Sensor = true })).ToList();
        Holds(world.DrainEvents([]).Select(change => change.Sensor.Body).SequenceEqual(sensors));
        Holds(world.DrainEvents([]).Count == 0);
    }

    private static void DefaultsAreTheLibrarys(World world, BodyId hero)
    {
        Holds(world.GetOptions(hero).Filter is { Layer: 1, Mask: uint.MaxValue });
        Holds(world.TilesIn(new IntRect(16, 0, 32, 1), []) is [{ Material.Layers: 0 }, { Material.Layers: 1 }]);
        var ghost = world.Spawn(new IntRect(0, 0, 4, 4), new BodyOptions { Filter = { Mask = 0 }, Tag = ulong.MaxValue });
        Holds(world.GetOptions(ghost) is { Filter: { Layer: 1, Mask: 0 }, Tag: ulong.MaxValue });
    }

    private static void ValuesPrintAsErrorsNameThem(World world, BodyId hero)
    {
        var error = Throws<Flush2DException>(() => world.Spawn(new IntRect(0, 0, 4, 4)));
        Holds($"{error.Blocker}" == "body 1 (handle 16777216)" && error.Message.Contains($"{hero}"));
        Holds($"{world.MoveBy(hero, (40, 0))}".StartsWith("Moved { At = (20, 0), Status = ", StringComparison.Ordinal));
        Holds($"{world.GetHits(hero, [])[0]}".StartsWith("Hit { Blocker = cell (2, 0), Normal = (-1, 0)", StringComparison.Ordinal));
    }

    private static void AHandleSurvivesJson(World world, BodyId hero) =>
        Holds(JsonSerializer.Deserialize<BodyId>(JsonSerializer.Serialize(hero)) == hero);

    private static void AWarmTickMakesNoGarbage(World world, BodyId hero)
    {
        using var snapshot = new World();
        world.Spawn(new IntRect(14, 0, 2, 32), new BodyOptions { Sensor = true });
        var (step, travel, options) = (new Step(), new Travel(), new MoveOptions { Climb = { Up = BoxSide.NegY } });
        var (hits, events, found) = (new List<Hit>(), new List<SensorEvent>(), new List<Blocker>());
        Shot[] shots = [new(new IntRect(0, 20, 2, 2), (64, 0))];
        var seen = 0;
        void Tick()
        {
            world.Save(snapshot);
            step.Clear();
            step.Add(hero, (travel.Advance(2400, 60), 0), options);
            step.Run(world);
            seen += world.GetHits(hero, hits).Count + world.DrainEvents(events).Count + world.CastMany(shots, hits).Count;
            world.MoveBy(hero, IntVector.WithLength((-1, 0), 5));
            world.QueryRect(world.GetRect(hero), found);
            world.Ray((0, 20), (64, 0));
            world.Checksum();
            world.Restore(snapshot);
        }
        Tick();
        var before = GC.GetAllocatedBytesForCurrentThread();
        for (var i = 0; i < 99; i++) Tick();
        Holds(GC.GetAllocatedBytesForCurrentThread() == before && seen == 400);
    }

    private static void AMapLoadsWithItsTilesetAndObjects(string maps)
    {
        using var loader = new MapLoader(256);
        foreach (var name in new[] { "rock.tsx", "crate.tx" }) loader.AddFile(name, File.ReadAllBytes(Path.Join(maps, name)));
        using var map = loader.Read("levels/cave.tmx", File.ReadAllBytes(Path.Join(maps, "cave.tmx")));
        using var world = map.CreateWorld();
        Holds(map.Objects([], "start") is [var start] && map.ObjectName(start.Index) == "start" && map.ObjectProperty(start.Index, "?") is null);
        Holds(map.Layers() is ["Scenery", "Rock", "Things"] && map.TileClass(1, map.Tiles(1, [])[0].Id) == "granite");
        Holds(map.TileFlag(1, 3, "collides") is false && map.Flag("?") is null && map.LayerKind(2) == LayerKind.Objects);
        Holds(world.QueryRect(new IntRect(0, 0, 1 << 20, 1 << 20), []).Count > 0);
    }
}
