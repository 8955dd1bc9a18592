<?xml version="1.0" encoding="UTF-8"?>
<!-- scripts/package fills in the release. -->
<component type="desktop-application">
  <id>org.multicart.Multicart</id>
  <name>Multicart</name>
  <summary>A game console for the desktop</summary>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <description>
    <p>
      Multicart plays cartridges with a keyboard, a mouse or gamepads. It comes with X-Tetris, Tetris, Afterglow, 2048, Wick, Snake and
      Bricks, and you can write your own games in Lua or Rust.
    </p>
    <p>Every game gets:</p>
    <ul>
      <li>Saving that survives a crash</li>
      <li>Replays, rewind and GIFs</li>
      <li>Score tables</li>
      <li>Play across machines, if it has more than one player</li>
    </ul>
  </description>
  <launchable type="desktop-id">multicart.desktop</launchable>
  <provides>
    <binary>multicart</binary>
    <mediatype>application/x-multicart-cartridge</mediatype>
    <mediatype>application/x-multicart-replay</mediatype>
  </provides>
  <supports>
    <control>keyboard</control>
    <control>pointing</control>
    <control>gamepad</control>
  </supports>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="@VERSION@" date="@DATE@"/>
  </releases>
</component>
