#include "widgets/ticker.h"

struct _SvlTicker {
  GObject parent_instance;

  guint interval_ms;
  guint timer; /* 0 unless it plays. */
};

G_DEFINE_FINAL_TYPE (SvlTicker, svl_ticker, G_TYPE_OBJECT)

enum {
  PROP_PLAYING = 1
};

static gboolean
on_timeout (gpointer self)
{
  g_signal_emit_by_name (self, "tick");
  return G_SOURCE_CONTINUE;
}

static void
set_timer (SvlTicker *self, gboolean playing)
{
  g_clear_handle_id (&self->timer, g_source_remove);
  if (playing)
    self->timer = g_timeout_add (self->interval_ms, on_timeout, self);
}

static void
svl_ticker_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  g_value_set_boolean (value, svl_ticker_is_playing (SVL_TICKER (object)));
}

static void
svl_ticker_dispose (GObject *object)
{
  set_timer (SVL_TICKER (object), FALSE);

  G_OBJECT_CLASS (svl_ticker_parent_class)->dispose (object);
}

static void
svl_ticker_class_init (SvlTickerClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = svl_ticker_dispose;
  G_OBJECT_CLASS (klass)->get_property = svl_ticker_get_property;
  g_object_class_install_property (
    G_OBJECT_CLASS (klass), PROP_PLAYING,
    g_param_spec_boolean ("playing", NULL, NULL, FALSE, G_PARAM_READABLE | G_PARAM_STATIC_STRINGS));

  g_signal_new ("tick", SVL_TYPE_TICKER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
svl_ticker_init (SvlTicker *self)
{
}

SvlTicker *
svl_ticker_new (guint interval_ms)
{
  SvlTicker *self = g_object_new (SVL_TYPE_TICKER, NULL);

  self->interval_ms = interval_ms;
  return self;
}

void
svl_ticker_set_interval (SvlTicker *self, guint interval_ms)
{
  self->interval_ms = interval_ms;
  set_timer (self, svl_ticker_is_playing (self));
}

void
svl_ticker_set_playing (SvlTicker *self, gboolean playing)
{
  if (playing != svl_ticker_is_playing (self)) {
    set_timer (self, playing);
    g_object_notify (G_OBJECT (self), "playing");
  }
}

gboolean
svl_ticker_is_playing (SvlTicker *self)
{
  return self->timer != 0;
}
