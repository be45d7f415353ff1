<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/saveloupe/Saveloupe/repair">
    <file preprocess="xml-stripblanks">repair-dialog.ui</file>
  </gresource>
</gresources>
