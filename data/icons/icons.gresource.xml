<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/saveloupe/Saveloupe/icons/scalable/actions">
    <file>org.saveloupe.Saveloupe-symbolic.svg</file>
    <file>org.saveloupe.Saveloupe.svg</file>
    <file>svl-browse-symbolic.svg</file>
    <file>svl-collapse-symbolic.svg</file>
    <file>svl-load-symbolic.svg</file>
    <file>svl-references-symbolic.svg</file>
    <file>svl-scenes-symbolic.svg</file>
    <file>svl-sizes-symbolic.svg</file>
    <file>svl-step-symbolic.svg</file>
    <file>svl-table-symbolic.svg</file>
  </gresource>
</gresources>
