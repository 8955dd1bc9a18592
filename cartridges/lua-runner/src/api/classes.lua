-- The parts of the SDK that a script keeps or that call back into it. They are plain Lua, so that snapshots hold
-- their objects and tracebacks pass through them.
local setup, canvas = ...
local setmetatable, millis_to_ticks, maxinteger = setmetatable, console.millis_to_ticks, math.maxinteger
local error, rawlen, remove, type = error, rawlen, table.remove, type
local floor, tointeger, mark, since = math.floor, math.tointeger, canvas.mark, canvas.since

canvas.mark, canvas.since = nil, nil

function canvas.group(draw, style)
  if type(draw) ~= "function" then error("bad argument #1 to 'group' (function expected)", 0) end
  local start = mark()
  draw(canvas)
  since(start, style)
end

local Rng = {}
Rng.__index = Rng
console.Rng = Rng

function Rng.new(seed) return setmetatable({ state = floor(seed) }, Rng) end

function setup.rng() return Rng.new(setup.seed) end

-- SplitMix64
function Rng:bits()
  self.state = self.state + 0x9e3779b97f4a7c15
  local bits = (self.state ~ (self.state >> 30)) * 0xbf58476d1ce4e5b9
  bits = (bits ~ (bits >> 27)) * 0x94d049bb133111eb
  return bits ~ (bits >> 31)
end

-- A float would round the random bits away, and `/` always gives one.
local function whole(number, rng)
  if type(rng) ~= "table" then error("call a generator with a colon, as in rng:range(1, 6)", 0) end
  return tointeger(number) or error("a generator takes whole numbers: math.floor and // give them", 0)
end

function Rng:range(low, high)
  low, high = whole(low, self), whole(high, self)
  if high < low then return low end
  return low + (self:bits() >> 1) % (high - low + 1)
end

function Rng:below(count) return Rng.range(self, 0, whole(count, self) - 1) end

function Rng:chance(times, out_of) return Rng.range(self, 1, out_of) <= times end

function Rng:pick(items) return items[self:range(1, rawlen(items))] end

function Rng:shuffle(items)
  for last = rawlen(items), 2, -1 do
    local other = self:range(1, last)
    items[last], items[other] = items[other], items[last]
  end
end

local Repeat = {}
Repeat.__index = Repeat
console.Repeat = Repeat

function Repeat.new(delay_millis, interval_millis)
  local delay = millis_to_ticks(delay_millis)
  return setmetatable({ delay = delay, interval = millis_to_ticks(interval_millis), held = {}, wait = delay }, Repeat)
end

function Repeat:direction() return self.held[#self.held] end

function Repeat:release(direction)
  if self:direction() == direction then self.wait = self.delay end
  for place = #self.held, 1, -1 do
    if self.held[place] == direction then remove(self.held, place) end
  end
end

function Repeat:press(direction)
  self:release(direction)
  self.held[#self.held + 1] = direction
  self.wait = self.delay
end

function Repeat:tick()
  local direction = self:direction()
  if direction == nil then return nil end
  if self.wait > 0 then
    self.wait = self.wait - 1
    return nil
  end
  if self.interval == 0 then return direction, maxinteger end
  self.wait = self.interval - 1
  return direction, 1
end
