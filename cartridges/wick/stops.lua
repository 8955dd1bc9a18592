-- The levels, in the order of the island's path.

---@class Stop
---@field id string Its map is levels/ID.tmx.
---@field title string
---@field x integer Its place on the island.
---@field y integer
---@field par integer The seconds in which it earns a star.
---@field needs? integer The fireflies that open it. Such a level is a secret one, off the path.
---@field after? Stop The level on the path that must be lit first.

---@type Stop[]
local stops = {
  { id = "quay", title = "Lantern Quay", x = 42, y = 140, par = 29 },
  { id = "ferry", title = "The Ferry", x = 68, y = 131, par = 38 },
  { id = "wood", title = "Toadstool Wood", x = 102, y = 126, par = 30 },
  { id = "mill", title = "The Old Mill", x = 135, y = 128, par = 32 },
  { id = "drip", title = "Dripstone Hall", x = 166, y = 133, par = 30 },
  { id = "dark", title = "The Deep Dark", x = 214, y = 109, par = 34 },
  { id = "cove", title = "Smugglers' Cove", x = 252, y = 136, par = 34, needs = 12 },
  { id = "ledges", title = "Gannet Ledges", x = 182, y = 88, par = 29 },
  { id = "ridge", title = "Ember Ridge", x = 214, y = 62, par = 31 },
  { id = "cellar", title = "The Cellar", x = 252, y = 68, par = 32 },
  { id = "stair", title = "The Long Stair", x = 285, y = 63, par = 32 },
  { id = "moon", title = "Moonrise", x = 140, y = 35, par = 32, needs = 27 },
}

local last
for _, stop in ipairs(stops) do
  stop.after = last
  if not stop.needs then last = stop end
end

return stops
