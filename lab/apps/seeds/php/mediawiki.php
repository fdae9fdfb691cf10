<?php
$wgSitename = 'Office';
$wgServer = 'http://' . ($_SERVER['HTTP_HOST'] ?? '127.0.0.1');
$wgScriptPath = '';
$wgSecretKey = 'throw-away';
$wgLogos = ['1x' => '/resources/assets/mediawiki.png'];

$wgDBtype = 'sqlite';
$wgDBname = 'wiki';
$wgSQLiteDataDir = getenv('APP_DATA');
$wgCacheDirectory = getenv('APP_DATA') . '/cache';
$wgLocalisationCacheConf['store'] = 'array';

$wgEnableEmail = false;
$wgPingback = false;
$wgJobRunRate = 0;
$wgRateLimits = [];

wfLoadSkins(['Vector', 'MonoBook', 'Timeless']);
$wgDefaultSkin = 'vector';
