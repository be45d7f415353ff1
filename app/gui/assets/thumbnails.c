#include "assets/thumbnails.h"

#include "inspect/projects/media/thumbnail.h"

#define SIDE 160
#define MAX_KEPT 500

struct _SvlThumbnails {
  GObject parent_instance;

  SvlJobs *jobs;
  GHashTable *textures; /* By path. NULL for one that is asked for, or is no image. */
  GQueue waiting;
  guint idle;
};

G_DEFINE_FINAL_TYPE (SvlThumbnails, svl_thumbnails, G_TYPE_OBJECT)

static guint loaded_signal;

static void load_next (SvlThumbnails *self);

static gpointer
decode (gpointer path, const SvlProgress *progress, GError **error)
{
  g_autoptr (GdkPixbuf) pixbuf = svl_load_thumbnail (path, SIDE);
  g_autoptr (GBytes) pixels = pixbuf ? gdk_pixbuf_read_pixel_bytes (pixbuf) : NULL;

  if (!pixbuf) {
    g_set_error_literal (error, GDK_PIXBUF_ERROR, GDK_PIXBUF_ERROR_FAILED, path);
    return NULL;
  }
  return gdk_memory_texture_new (gdk_pixbuf_get_width (pixbuf), gdk_pixbuf_get_height (pixbuf),
                                 gdk_pixbuf_get_has_alpha (pixbuf) ? GDK_MEMORY_R8G8B8A8
                                                                   : GDK_MEMORY_R8G8B8,
                                 pixels, (gsize) gdk_pixbuf_get_rowstride (pixbuf));
}

static void
on_decoded (gpointer owner, gpointer path, gpointer texture, const GError *error)
{
  SvlThumbnails *self = owner;

  g_hash_table_insert (self->textures, g_strdup (path), texture);
  g_signal_emit (self, loaded_signal, 0);
  load_next (self);
}

static const SvlJobType decode_job = {
  .run = decode,
  .done = on_decoded,
  .free_input = g_free,
  .free_result = g_object_unref,
};

static void
load_next (SvlThumbnails *self)
{
  if (self->waiting.length > 0)
    svl_jobs_start (self->jobs, &decode_job, self, NULL, g_queue_pop_head (&self->waiting));
}

static void
start_loading (gpointer data)
{
  SvlThumbnails *self = data;

  self->idle = 0;
  if (!svl_jobs_is_running (self->jobs, &decode_job, self))
    load_next (self);
}

GdkTexture *
svl_thumbnails_get (SvlThumbnails *self, const char *path)
{
  if (g_hash_table_contains (self->textures, path))
    return g_hash_table_lookup (self->textures, path);

  if (g_hash_table_size (self->textures) >= MAX_KEPT)
    svl_thumbnails_forget (self);

  g_hash_table_insert (self->textures, g_strdup (path), NULL);
  g_queue_push_head (&self->waiting, g_strdup (path));
  if (!self->idle)
    self->idle = g_idle_add_once (start_loading, self);
  return NULL;
}

void
svl_thumbnails_forget (SvlThumbnails *self)
{
  g_queue_clear_full (&self->waiting, g_free);
  g_hash_table_remove_all (self->textures);
}

static void
svl_thumbnails_finalize (GObject *object)
{
  SvlThumbnails *self = SVL_THUMBNAILS (object);

  svl_thumbnails_forget (self);
  g_clear_handle_id (&self->idle, g_source_remove);
  g_hash_table_unref (self->textures);
  g_object_unref (self->jobs);

  G_OBJECT_CLASS (svl_thumbnails_parent_class)->finalize (object);
}

static void
svl_thumbnails_class_init (SvlThumbnailsClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = svl_thumbnails_finalize;

  loaded_signal = g_signal_new ("loaded", SVL_TYPE_THUMBNAILS, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 0);
}

static void
release_texture (gpointer texture)
{
  if (texture)
    g_object_unref (texture);
}

static void
svl_thumbnails_init (SvlThumbnails *self)
{
  self->textures = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, release_texture);
}

SvlThumbnails *
svl_thumbnails_new (SvlJobs *jobs)
{
  SvlThumbnails *self = g_object_new (SVL_TYPE_THUMBNAILS, NULL);

  self->jobs = g_object_ref (jobs);
  return self;
}
