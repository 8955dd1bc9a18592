---@meta
-- What Multicart offers a Lua cartridge, for editors that use the Lua language server. It is never run.

---A colour: "#rgb", "#rrggbb" or "#rrggbbaa".
---@alias Color string
---@alias Player 1|2
---@alias Weight "regular"|"medium"|"bold"

-- The functions that a game defines. It needs `update` or `draw`; the rest are optional.

---Runs once, after the file itself.
---@type fun(setup: Setup)
init = nil

---Plays one tick, 1/60 s.
---@type fun(input: Input, effects: Effects)
update = nil

---Draws the game. It must not change it.
---@type fun(canvas: Canvas)
draw = nil

---Returns the values that the rules depend on. Without it, every variable that has changed since `init` counts.
---@type fun(): ...
digest = nil

---Describes the game for play scripts.
---@type fun(): table
inspect = nil

---Returns a function that is called before each tick to play a seat, or nil if there is no such level.
---@type fun(seat: Seat): fun(controls: Controls)?
bot = nil

---The game's status, and small helpers.
---@class console
---@field WIDTH integer 1280
---@field HEIGHT integer 720
---@field TICKS_PER_SECOND integer 60
---@field Rng Rng
---@field Repeat Repeat
console = {}

---Sets a score. In a mode ranked by time, it is the time in milliseconds.
---@param score integer
---@param player? Player
function console.set_score(score, player) end

---@param player? Player
---@return integer
function console.score(player) end

---Ends the game after this tick. The default is "completed"; a number names the winner.
---@param outcome? "completed"|"failed"|"draw"|Player
function console.finish(outcome) end

---Loops a sound file or the notes of a tune. Nil stops it.
---@param music? string
function console.set_music(music) end

---Adds a figure to the results screen, or changes the one with this label.
---@param label string
---@param value integer
---@param unit? "count"|"millis"|"hundredths"
function console.set_stat(label, value, unit) end

---The colour with its opacity multiplied by `alpha`, from 0 to 1.
---@param color Color
---@param alpha number
---@return Color
function console.alpha(color, alpha) end

---The colour `amount` of the way to `other`, from 0 to 1.
---@param color Color
---@param other Color
---@param amount number
---@return Color
function console.mix(color, other, amount) end

---Bends progress from 0 to 1 so that it starts fast and settles.
---@param progress number
---@return number
function console.ease_out(progress) end

---Writes milliseconds as "1:02.35".
---@param millis integer
---@return string
function console.format_time(millis) end

---@param millis integer
---@return integer
function console.millis_to_ticks(millis) end

---@param ticks integer
---@return integer
function console.ticks_to_millis(ticks) end

---What a game starts from.
---@class Setup
---@field mode string The id of the chosen mode.
---@field seed integer `math.random` already starts from it.
---@field players integer 1 or 2.
---@field options table<string, integer|string|boolean> By id; player 1's where they differ.
---@field position? table The start position that a play script asked for.
---@field files Files
local Setup = {}

---@param player Player
---@return table<string, integer|string|boolean>
function Setup.options_of(player) end

---A new generator, started from the seed.
---@return Rng
function Setup.rng() end

---The cartridge's own files. A name may leave out a leading "assets/".
---@class Files
local Files = {}

---@param name string
---@return string? bytes
function Files.get(name) end

---A text file, without any byte-order mark. A missing one is an error.
---@param name string
---@return string
function Files.text(name) end

---@return string[]
function Files.names() end

---@class Event
---@field kind "press"|"release"|"point"
---@field action? string
---@field x? integer
---@field y? integer

---One tick of one player's input. The mouse button is the action "pointer".
---@class Input
local Input = {}

---How many ticks were played before this one.
---@return integer
function Input.tick() end

---The same tick, as this player gave it.
---@param player Player
---@return Input
function Input.player(player) end

---Whether the action is down. The quickest tap counts for one tick.
---@param action string
---@return boolean
function Input.held(action) end

---Whether the action went down in this tick.
---@param action string
---@return boolean
function Input.pressed(action) end

---Whether the action came up in this tick.
---@param action string
---@return boolean
function Input.released(action) end

---This tick's events, in the order they happened.
---@return Event[]
function Input.events() end

---Where the pointer is, or nil if it has never moved.
---@return integer? x
---@return integer? y
function Input.pointer() end

---@class SoundStyle
---@field volume? number From 0 to 1.
---@field pitch? number A factor: 2 is an octave up.
---@field pan? number From -1 (left) to 1 (right).

---@class ToneStyle
---@field volume? number From 0 to 1.
---@field wave? "sine"|"triangle"|"square"|"saw"|"noise"
---@field slide? number The frequency to glide to.

---Things that happen once.
---@class Effects
local Effects = {}

---Plays a .wav, .ogg, .flac, .mp3 or .tune file, or notes such as "tempo 240; square: c5 e5 g5".
---@param sound string
---@param style? SoundStyle
function Effects.sound(sound, style) end

---@param hertz number
---@param millis integer
---@param style? ToneStyle
function Effects.tone(hertz, millis, style) end

---@param player Player
---@param strength number From 0 to 1.
---@param millis integer
function Effects.rumble(player, strength, millis) end

---@class RectStyle
---@field radius? number Rounds the corners.
---@field outline? number Draws only a border of this width.
---@field gradient? Color The colour at the bottom.
---@field gradient_right? Color The colour at the right.

---@class SpriteStyle
---@field part? number[] { x, y, width, height } in the image's pixels.
---@field turn? number Degrees clockwise.
---@field flip_x? boolean
---@field flip_y? boolean
---@field tint? Color
---@field crisp? boolean No smoothing, for pixel art.

---@class TextStyle
---@field weight? Weight
---@field medium? boolean
---@field bold? boolean
---@field align? "left"|"center"|"right"
---@field middle? boolean Puts the middle of the text at y.
---@field center? boolean Centres it on x and y both.
---@field wrap? number The width at which lines break.
---@field fit? number Shrinks it to this width if need be.

---Applied in this order.
---@class GroupStyle
---@field scale? number[] { factor, x, y }
---@field offset? number[] { x, y }
---@field clip? number[] { x, y, width, height }
---@field alpha? number

---A 1280x720 surface, with x to the right and y down.
---@class Canvas
local Canvas = {}

---@param color Color
---@param style? RectStyle
function Canvas.clear(color, style) end

---@param x number
---@param y number
---@param width number
---@param height number
---@param color Color
---@param style? RectStyle
function Canvas.rect(x, y, width, height, color, style) end

---@param x number
---@param y number
---@param radius number
---@param color Color
---@param style? RectStyle
function Canvas.circle(x, y, radius, color, style) end

---A line with round ends.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param width number
---@param color Color
function Canvas.line(x1, y1, x2, y2, width, color) end

---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param x3 number
---@param y3 number
---@param color Color
function Canvas.triangle(x1, y1, x2, y2, x3, y3, color) end

---A PNG or JPEG file of the cartridge, scaled to fill a rectangle.
---@param file string
---@param x number
---@param y number
---@param width number
---@param height number
---@param style? SpriteStyle
function Canvas.sprite(file, x, y, width, height, style) end

---Text from its top left corner. A line is 1.25 times `size` high.
---@param text string|number
---@param x number
---@param y number
---@param size number
---@param color Color
---@param style? TextStyle
function Canvas.text(text, x, y, size, color, style) end

---@param text string|number
---@param size number
---@param weight? Weight
---@param wrap? number
---@return number width
---@return number height
function Canvas.measure(text, size, weight, wrap) end

---Moves, scales, clips or fades all that `draw` draws.
---@param draw fun(canvas: Canvas)
---@param style? GroupStyle
function Canvas.group(draw, style) end

---How far an animation has come, from 0 to 1. While that is below 1 the console keeps drawing.
---@param tick integer The `input.tick()` in which it began. A negative one is long ago.
---@param millis integer How long it lasts.
---@return number
function Canvas.animate(tick, millis) end

---Says that the picture will change with the clock alone.
function Canvas.keep_moving() end

---@return View
function Canvas.view() end

---Who is looking and how they like it.
---@class View
---@field clock number Ticks so far, with a fraction. It runs on after the game has ended.
---@field best? integer The best score in this game's table.
---@field paused boolean
---@field color_blind boolean Add a pattern wherever colour alone tells things apart.
---@field reduced_motion boolean Leave out shake, flash and particles.
local View = {}

---@param player? Player
---@return string
function View.name(player) end

---The key or button for an action. There is none for a bot or in a replay.
---@param player Player
---@param action string
---@return string?
function View.label(player, action) end

---@class Seat
---@field player Player
---@field level string One of the manifest's `bots`.
---@field seed integer The bot's own `math.random` already starts from it.

---A bot's keyboard.
---@class Controls
local Controls = {}

---@param action string
function Controls.press(action) end

---@param action string
function Controls.release(action) end

---@param action string
function Controls.tap(action) end

---@param x number
---@param y number
function Controls.point(x, y) end

---A generator apart from `math.random`, for example to deal two players the same pieces.
---@class Rng
local Rng = {}

---@param seed integer
---@return Rng
function Rng.new(seed) end

---64 random bits.
---@return integer
function Rng:bits() end

---A whole number from `low` to `high`.
---@param low integer
---@param high integer
---@return integer
function Rng:range(low, high) end

---A whole number from 0 to `count` - 1.
---@param count integer
---@return integer
function Rng:below(count) end

---@param times integer
---@param out_of integer
---@return boolean
function Rng:chance(times, out_of) end

---@generic T
---@param items T[]
---@return T?
function Rng:pick(items) end

---@param items any[]
function Rng:shuffle(items) end

---Repeats the newest of the held directions. Take the first step yourself, on the press.
---@class Repeat
local Repeat = {}

---@param delay_millis integer
---@param interval_millis integer
---@return Repeat
function Repeat.new(delay_millis, interval_millis) end

---@param direction any
function Repeat:press(direction) end

---@param direction any
function Repeat:release(direction) end

---The newest direction that is still held.
---@return any
function Repeat:direction() end

---Call it once a tick. If steps are due it gives the direction and 1, or `math.maxinteger` for an interval of 0.
---@return any direction
---@return integer? steps
function Repeat:tick() end
