<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/saveloupe/Saveloupe/load">
    <file preprocess="xml-stripblanks">frame-details.ui</file>
    <file preprocess="xml-stripblanks">load-charts.ui</file>
    <file preprocess="xml-stripblanks">load-item.ui</file>
    <file preprocess="xml-stripblanks">load-picker.ui</file>
    <file preprocess="xml-stripblanks">load-tables.ui</file>
    <file preprocess="xml-stripblanks">load-view.ui</file>
    <file preprocess="xml-stripblanks">loading-screen.ui</file>
    <file preprocess="xml-stripblanks">pacing-picker.ui</file>
    <file preprocess="xml-stripblanks">schedule-row.ui</file>
    <file>style.css</file>
  </gresource>
</gresources>
