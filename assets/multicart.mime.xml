<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-multicart-cartridge">
    <comment>Multicart cartridge</comment>
    <sub-class-of type="application/zip"/>
    <icon name="multicart"/>
    <glob pattern="*.cart"/>
  </mime-type>
  <mime-type type="application/x-multicart-replay">
    <comment>Multicart replay</comment>
    <icon name="multicart"/>
    <magic>
      <match type="string" offset="0" value="multicart journal "/>
    </magic>
    <glob pattern="*.replay"/>
  </mime-type>
</mime-info>
