-- The game's sprites, letters and colours.
local atlas = require("atlas")

local paint = {
  INK = 0x171022, CREAM = 0xfff8e8, DIM = 0xa898c4, FLAME = 0xffa53d, GOLD = 0xffe873, LIME = 0xa6e06a, SEA = 0x27477f,
  LINE = 10,
}

local FONT = {
  image = "font.png", width = 8, height = paint.LINE, proportional = true,
  letters = [[ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789.,:;!?'"-+=/\()[]←→↑↓×○□△]],
}

---A frame of a sprite, by the middle of its underside. Frames count from 0, and go round.
---@param canvas Canvas
---@param name string
---@param frame number
---@param x number
---@param y number
---@param style? { flip_x?: boolean, tint?: Color, zoom?: integer, squash?: integer }
function paint.sprite(canvas, name, frame, x, y, style)
  style = style or {}
  local part, zoom, squash = atlas[name][frame // 1 % #atlas[name] + 1], style.zoom or 1, style.squash or 0
  local width, height = part[3] * zoom + squash, part[4] * zoom - squash
  canvas.sprite("sprites.png", x // 1 - width // 2, y // 1 - height, width, height,
    { part = part, flip_x = style.flip_x, tint = style.tint })
end

---Light, added to what is there.
---@param canvas Canvas
---@param x number
---@param y number
---@param radius number
---@param color Color
---@param strength number
function paint.glow(canvas, x, y, radius, color, strength)
  canvas.sprite("sprites.png", x // 1 - radius, y // 1 - radius, 2 * radius, 2 * radius,
    { part = atlas.glow[1], tint = console.alpha(color, strength), additive = true })
end

---Text with a shadow under it.
---@param canvas Canvas
---@param text string
---@param x number
---@param y number
---@param color Color
---@param style? { align?: "left"|"center"|"right", wrap?: number, zoom?: integer }
function paint.text(canvas, text, x, y, color, style)
  style = style or {}
  local zoom, manner = style.zoom or 1, { font = FONT, align = style.align, wrap = style.wrap }
  canvas.text(text, x, y + zoom, paint.LINE * zoom, paint.INK, manner)
  canvas.text(text, x, y, paint.LINE * zoom, color, manner)
end

---@param canvas Canvas
---@param text string
---@param wrap? number
---@return number width, number height
function paint.measure(canvas, text, wrap) return canvas.measure_in(FONT, text, paint.LINE, wrap) end

---A dark box with a rim.
---@param canvas Canvas
---@param x number
---@param y number
---@param width number
---@param height number
function paint.panel(canvas, x, y, width, height)
  canvas.rect(x + 1, y, width - 2, height, 0x6f5a8c)
  canvas.rect(x, y + 1, width, height - 2, 0x6f5a8c)
  canvas.rect(x + 1, y + 1, width - 2, height - 2, paint.INK)
end

---Puts the player's own key or button in place of each {action}.
---@param canvas Canvas
---@param text string
function paint.with_keys(canvas, text)
  return (text:gsub("{(%a+)}", function(action) return canvas.view().label(1, action) or action end))
end

---A line that says which keys do what. A bot and a replay have no keys, and so no such line.
---@param canvas Canvas
---@param text string
---@param x number
---@param y number
---@param align "center"|"right"
function paint.hint(canvas, text, x, y, align)
  if not canvas.view().label(1, "jump") then return end
  text = paint.with_keys(canvas, text)
  local width = paint.measure(canvas, text)
  x = x - (align == "right" and width or width // 2)
  canvas.rect(x - 3, y - 1, width + 5, paint.LINE + 1, paint.INK)
  paint.text(canvas, text, x, y, paint.DIM)
end

---A row of three fireflies, of which some have been caught.
---@param canvas Canvas
---@param caught boolean[]
---@param x number
---@param y number
function paint.fireflies(canvas, caught, x, y)
  for number = 1, 3 do
    paint.sprite(canvas, caught[number] and "firefly" or "no_firefly", 0, x + 11 * number - 7, y)
  end
end

---A number from 0 to 1 that looks random, and is always the same for the same seed.
---@param seed number
function paint.scatter(seed) return math.sin(seed * 12.9898) * 43758.5453 % 1 end

return paint
