<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/saveloupe/Saveloupe/scenes">
    <file preprocess="xml-stripblanks">scenes-view.ui</file>
  </gresource>
</gresources>
