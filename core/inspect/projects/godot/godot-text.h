/* Reads Godot's text format, which scenes, resources, .import files and project.godot share:
 * [headings with attributes="…"], and key = value, where strings and brackets may span lines. */

#pragma once

#include "base/text.h"

typedef struct {
  SvlText rest;
  gboolean is_heading;
  SvlText section; /* The first word of the last heading. */
  SvlText key;     /* Empty for a heading. */
  SvlText value;   /* As written. For a heading, its attributes. */
} SvlGodotReader;

SvlGodotReader svl_godot_reader (SvlText text);
gboolean svl_godot_reader_next (SvlGodotReader *reader);

/* The value of a heading's attribute, without its quotes and escapes, or NULL. */
char *svl_godot_dup_attribute (SvlText attributes, const char *name);

/* Takes the next string off the front of @value, and sets @string to what its quotes enclose. */
gboolean svl_godot_take_string (SvlText *value, SvlText *string);
char *svl_godot_unescape (SvlText string);

/* Takes the next ExtResource(…) off the front of @value and returns its id, or NULL. */
char *svl_godot_take_resource_id (SvlText *value);
