/* Files for projects that tests make up, and short descriptions of what an import found. */

#pragma once

#include "inspect/projects/project.h"
#include "support/scratch.h"

typedef enum {
  TEST_IMAGE_RGB,
  TEST_IMAGE_OPAQUE,      /* It has an alpha channel, and does not use it. */
  TEST_IMAGE_TRANSPARENT, /* In its last pixel only. */
} TestImageKind;

/* @format is gdk-pixbuf's name for it. Images of different colours differ. */
GBytes *test_make_image (const char *format,
                         int width,
                         int height,
                         TestImageKind kind,
                         guint32 colour);
GBytes *test_make_wav (guint channels, guint rate, guint frames); /* Of 16 bits. */

/* These write into the folder "project". */
void test_project_write (const char *name, const char *format, ...) G_GNUC_PRINTF (2, 3);
void test_project_write_bytes (const char *name, GBytes *content); /* Takes @content. */
void test_project_write_png (const char *name, int width, int height, TestImageKind kind);

/* Imports that folder, which must succeed. */
SvlProject *test_project_import (void);

/* These give lists joined by "|", which last until the program ends. */
const char *test_project_list_scenes (const SvlProject *project); /* A pinned one ends in "*". */
const char *test_project_list_assets (const SvlProject *project, const char *scene);
const char *test_project_list_doors (const SvlProject *project, const char *scene); /* Weak: "?". */
const char *test_project_list_problems (const SvlProject *project); /* "kind subject" */
const char *test_project_list_advice (const SvlProject *project);   /* "kind file bytes" */

#define test_assert_weighs(project, id, expected)                                                  \
  g_assert_cmpuint (svl_project_find_file (project, id)->bytes[SVL_TARGET_DESKTOP], ==, expected)
