/** Defined by the generated `data.js`. */
declare const SITE: SiteData;
