<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-saveloupe-save">
    <comment>Saveloupe binary save</comment>
    <magic priority="80">
      <match type="string" offset="0" value="\x89SVL\r\n\x1a\n"/>
    </magic>
    <glob pattern="*.svl"/>
  </mime-type>
  <mime-type type="application/x-saveloupe-world+xml">
    <comment>Saveloupe world</comment>
    <sub-class-of type="application/xml"/>
    <glob pattern="*.world" weight="40"/>
  </mime-type>
</mime-info>
